/** Something for each of some cells. A pass may hold a million, so no key is made for one. */
export class CellMap<Value> {
  readonly byColumn = new Map<number, Map<number, Value>>();

  get(columnId: number, row: number): Value | undefined {
    return this.byColumn.get(columnId)?.get(row);
  }

  set(columnId: number, row: number, value: Value): void {
    const rows = this.byColumn.get(columnId);
    if (rows) rows.set(row, value);
    else this.byColumn.set(columnId, new Map([[row, value]]));
  }

  rowsIn(columnId: number): number[] {
    return [...(this.byColumn.get(columnId)?.keys() ?? [])];
  }
}

export class CellSet extends CellMap<true> {
  add(columnId: number, rows: Iterable<number>): void {
    for (const row of rows) this.set(columnId, row, true);
  }
}
