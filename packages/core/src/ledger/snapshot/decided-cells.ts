import type { CellState } from '../replay';
import { DECIDED, marksOf } from './marks';
import type { PackedCells } from './packed-cells';

const BYTES_PER_LOOSE_CELL = 700;

/**
 * The cells of a column that the ledger speaks of, by row: those that were read in bulk, and over them the few that have
 * been decided since. A state may be made anew each time it is asked for, so a pass over them all should go by marks.
 */
export class DecidedCells {
  private loose = new Map<number, { readonly state: CellState; readonly marks: number }>();

  /** `marks` are those of the packed cells that belong here, by row id. */
  constructor(
    private readonly packed?: PackedCells,
    private readonly marks: Uint8Array = new Uint8Array(),
    private count = 0,
  ) {}

  /** Those in the rows that are present, and those in the rows that have left. */
  static divide(packed: PackedCells, present: Uint8Array) {
    const { marks } = packed;
    let [decidedCount, departedCount] = [0, 0];
    for (let row = 0; row < marks.length; row++) {
      if (marks[row] === 0) continue;
      if (present[row]) decidedCount++;
      else departedCount++;
    }
    if (departedCount === 0)
      return { decided: new DecidedCells(packed, marks, decidedCount), departed: new DecidedCells() };
    const side = (isPresent: number) => marks.map((own, row) => (present[row] === isPresent ? own : 0));
    return {
      decided: new DecidedCells(packed, side(1), decidedCount),
      departed: new DecidedCells(packed, side(0), departedCount),
    };
  }

  get size(): number {
    return this.count;
  }

  /** How many of them are not packed. */
  get looseCount(): number {
    return this.loose.size;
  }

  get byteLength(): number {
    return (this.packed?.byteLength ?? 0) + BYTES_PER_LOOSE_CELL * this.loose.size;
  }

  /** 0 for a cell that is not here. */
  marksAt(row: number): number {
    return this.loose.get(row)?.marks ?? (row < this.marks.length ? this.marks[row] : 0);
  }

  has(row: number): boolean {
    return this.marksAt(row) !== 0;
  }

  get(row: number): CellState | undefined {
    return this.loose.get(row)?.state ?? (this.has(row) ? this.packed?.stateAt(row) : undefined);
  }

  /** The rows whose cells have any of these marks, in no particular order. */
  rowsMarked(wanted: number): number[] {
    const { marks, loose } = this;
    const rows = [];
    for (let row = 0; row < marks.length; row++) if (marks[row] & wanted && !loose.has(row)) rows.push(row);
    for (const [row, cell] of loose) if (cell.marks & wanted) rows.push(row);
    return rows;
  }

  keys(): number[] {
    return this.rowsMarked(DECIDED);
  }

  /** The cells that have any of these marks. */
  *marked(wanted: number): Generator<[number, CellState]> {
    for (const row of this.rowsMarked(wanted)) yield [row, this.get(row) as CellState];
  }

  [Symbol.iterator]() {
    return this.marked(DECIDED);
  }

  copy(): DecidedCells {
    const copy = new DecidedCells(this.packed, this.marks, this.count);
    copy.loose = new Map(this.loose);
    return copy;
  }

  /** Only for a copy of one's own, as a snapshot is shared. */
  set(row: number, state: CellState, base: string): void {
    if (!this.has(row)) this.count++;
    this.loose.set(row, { state, marks: marksOf(state, base) });
  }
}
