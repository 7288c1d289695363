import {
  type Column,
  type ColumnFindings,
  type FindingList,
  type Flag,
  keepRows,
  type LabelledRow,
  markedRows,
  type Table,
} from '@emend/table';

/** The engine numbers a table's rows without gaps. This carries rows there and back. */
export class DenseRows {
  readonly count: number;
  /** Whether ids and places differ, or some rows are shown that are not present. */
  readonly hasGaps: boolean;
  private readonly ids: Uint32Array;
  /** By id, and -1 for a row that the engine is not shown. */
  private readonly places: Int32Array;

  /** A labelled row is shown even once it has left the table, so that what it taught is not lost. */
  constructor(
    private readonly present: Uint8Array,
    departed: readonly number[] = [],
  ) {
    const shown = Uint8Array.from(present);
    for (const row of departed) shown[row] = 1;
    this.ids = markedRows(shown);
    this.count = this.ids.length;
    this.hasGaps = departed.length > 0 || this.count < present.length;
    this.places = new Int32Array(present.length).fill(-1);
    for (let place = 0; place < this.ids.length; place++) this.places[this.ids[place]] = place;
  }

  idOf = (place: number): number => this.ids[place];

  /** Less those that the engine is not shown. */
  placesOf(rows: readonly number[]): number[] {
    return rows.map((row) => this.places[row]).filter((place) => place >= 0);
  }

  column = (column: Column): Column =>
    this.count === column.codes.length ? column : keepRows(column, this.ids);

  table(table: Table): Table {
    if (this.count === table.rowCount) return table;
    return { header: table.header, columns: table.columns.map(this.column), rowCount: this.count };
  }

  labels(labels: readonly LabelledRow[]): LabelledRow[] {
    return labels.map((label) => ({ ...label, row: this.places[label.row] }));
  }

  /** By id again, and for present rows only. */
  restore = (findings: ColumnFindings): ColumnFindings => {
    const { ids, present } = this;
    if (!this.hasGaps) return findings;
    const byId = <Item extends Flag>(list: FindingList<Item>) =>
      list.where((place) => present[ids[list.rows[place]]]).renumbered(ids);
    const doubts = findings.doubts?.flatMap(({ row, reason }) =>
      present[ids[row]] ? { row: ids[row], reason } : [],
    );
    return {
      ...findings,
      flags: byId(findings.flags),
      proposals: byId(findings.proposals),
      ...(doubts && { doubts }),
    };
  };
}

export const departedOf = (present: Uint8Array, labels: readonly LabelledRow[]): number[] =>
  labels.flatMap(({ row }) => (present[row] ? [] : row)).sort((a, b) => a - b);

export const presentIn = ({ present, current }: { present?: Uint8Array; current: Table }): Uint8Array =>
  present ?? new Uint8Array(current.rowCount).fill(1);
