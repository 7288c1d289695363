/** A cell of the file, by its place there. */
export interface Cell {
  readonly row: number;
  readonly column: number;
  readonly value: string;
}

/** A column that a step makes from one of the file's. */
export interface MadeColumn {
  readonly title: string;
  readonly source: number;
  make(value: string): string;
}

/** What a write does to the table. */
export interface Effect {
  readonly cells?: readonly Cell[];
  readonly adds?: MadeColumn;
  /** The title of the column that an undo takes away. */
  readonly removes?: string;
  /** A recipe's repair, which holds for the rows of later files too. */
  readonly maps?: { readonly column: number; readonly from: string; readonly to: string };
}

/** A write, with the version that acknowledged it, or null if it was refused. */
export interface Write extends Effect {
  readonly key: string;
  readonly version: number | null;
}

/** By title, the columns that the file in force and the acknowledged writes must give. */
export function expectedColumns(
  header: readonly string[],
  rows: readonly string[][],
  writes: readonly Write[],
): Map<string, string[]> {
  const columns = new Map(header.map((title, column) => [title, rows.map((row) => row[column])]));
  const valuesIn = (column: number) => columns.get(header[column]) as string[];
  const acknowledged = writes
    .filter(({ version }) => version !== null)
    .sort((a, b) => Number(a.version) - Number(b.version));
  for (const { cells = [], adds, removes, maps } of acknowledged) {
    for (const { row, column, value } of cells) valuesIn(column)[row] = value;
    // From the values of that moment: a later repair of its source does not reach it.
    if (adds) columns.set(adds.title, valuesIn(adds.source).map(adds.make));
    if (removes) columns.delete(removes);
    if (maps)
      columns.set(
        header[maps.column],
        valuesIn(maps.column).map((value) => (value === maps.from ? maps.to : value)),
      );
  }
  return columns;
}
