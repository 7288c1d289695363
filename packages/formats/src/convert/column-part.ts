import { viewOf } from '@emend/table/utf8';
import type { RowBatch } from '../row-batch';

/** As in the table's own dictionary, so that no file can be written to make its values collide. */
const SEED = Math.floor(Math.random() * 2 ** 32) | 0;
const MAX_DISTINCT = 2 ** 15;
/** If nearly all of this many rows differ, the rest are not tried. */
const TRIAL_ROWS = 4096;
/** Open-addressed. A slot has a code plus one. */
const slots = new Uint16Array(2 * MAX_DISTINCT);
const hashes = new Int32Array(MAX_DISTINCT);
const found = new Int32Array(MAX_DISTINCT);

/** One column of one batch. */
export class ColumnPart {
  /** For each row, its value's place in `cells()`. Left out if few values repeat: each row then has its own. */
  readonly codes?: Uint16Array;
  private readonly distinct?: Int32Array;

  constructor(
    readonly batch: RowBatch,
    private readonly column: number,
  ) {
    const codes = new Uint16Array(batch.rowCount);
    const count = encode(batch, column, codes);
    if (count === 0) return;
    this.codes = codes;
    this.distinct = found.slice(0, count);
  }

  /** A cell of the batch for each value. */
  cells(): Int32Array {
    if (this.distinct) return this.distinct;
    const cells = new Int32Array(this.batch.rowCount);
    for (let row = 0; row < cells.length; row++) cells[row] = row * this.batch.width + this.column;
    return cells;
  }
}

/** Fills `codes` and `found`, and gives the count of distinct values, or 0 if they are over half of the rows. */
function encode({ bytes, starts, width }: RowBatch, column: number, codes: Uint16Array): number {
  const view = viewOf(bytes);
  const most = Math.min(MAX_DISTINCT, codes.length >> 1);
  const mask = slots.length - 1;
  let count = 0;
  slots.fill(0);
  for (let row = 0, cell = column; row < codes.length; row++, cell += width) {
    if (row === TRIAL_ROWS && count > 0.9 * TRIAL_ROWS) return 0;
    const start = starts[cell];
    const length = starts[cell + 1] - start;
    let hash = SEED ^ length;
    for (let at = 0; at < length; at += 4) {
      hash = Math.imul(hash ^ wordAt(view, start + at, length - at), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const code = slots[slot] - 1;
      const other = starts[found[code]];
      if (hashes[code] !== hash || starts[found[code] + 1] - other !== length) continue;
      let at = 0;
      while (at < length && wordAt(view, start + at, length - at) === wordAt(view, other + at, length - at))
        at += 4;
      if (at >= length) break;
    }
    if (slots[slot] === 0) {
      if (count === most) return 0;
      found[count] = cell;
      hashes[count] = hash;
      slots[slot] = ++count;
    }
    codes[row] = slots[slot] - 1;
  }
  return count;
}

/** Four bytes as one number, or as many as are `left` of the cell. */
const wordAt = (view: DataView, at: number, left: number): number =>
  left >= 4 ? view.getInt32(at, true) : view.getInt32(at, true) << (32 - 8 * left);
