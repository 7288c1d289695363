import { type Column, columnOf, textsOf, valueAt } from '@emend/table';
import { indexColumn, inTurns } from '@emend/table/explore';
import { oneAhead } from '../../platform/parts';
import type { Transaction } from '../../platform/services/database';
import type { Versions } from '../../platform/table/loads';
import { withoutLapsed } from '../lapsed-findings';
import { type CellState, replayCell } from '../replay';
import { LedgerStretch, STRETCH_ROWS } from './ledger-stretch';
import { CHANGED, marksOf } from './marks';

/** What decisions are laid over. */
export interface Base {
  readonly imported: Column;
  /** When files that have since been undone were in force. */
  readonly undoneFiles: readonly Versions[];
}

/** All of a column's decided cells at one version, with no object for any. A state is replayed when it is asked for. */
export class PackedCells {
  /** By row id. */
  readonly marks: Uint8Array;
  private readonly stretches: LedgerStretch[] = [];

  private constructor(private readonly base: Base) {
    this.marks = new Uint8Array(base.imported.codes.length);
  }

  /** With the column that they make of its base. */
  static async read(db: Transaction, columnId: number, version: number, { imported, undoneFiles }: Base) {
    const packed = new PackedCells({ imported, undoneFiles });
    const { length } = imported.codes;
    const firsts = Array.from({ length: Math.ceil(length / STRETCH_ROWS) }, (_, at) => at * STRETCH_ROWS);
    // Until the values' own codes are known, a changed cell holds its value's place among those that were written.
    const codes = imported.codes.slice();
    const written = new Map<string, number>();
    for await (const stretch of oneAhead(firsts, (row) => LedgerStretch.read(db, columnId, version, row))) {
      await packed.add(stretch, (row, value) => {
        const place = written.get(value) ?? written.size;
        if (place === written.size) written.set(value, place);
        codes[row] = place;
      });
    }
    return { packed, current: written.size > 0 ? await packed.recode(codes, [...written.keys()]) : imported };
  }

  private async add(stretch: LedgerStretch, write: (row: number, value: string) => void): Promise<void> {
    this.stretches.push(stretch);
    const { decisions } = stretch;
    const { rows } = decisions;
    // Most cells have one decision. Its marks depend only on its group, and on whether its value is the base.
    const known = new Uint8Array(2 * decisions.shared.length);
    await inTurns(0, rows.length, (start, end) => {
      for (let place = start; place < end; place++) {
        const row = rows[place];
        if (place > 0 && rows[place - 1] === row) continue;
        const base = valueAt(this.base.imported, row);
        const { kind, isRebased } = decisions.sharedAt(place);
        const isPlain = rows[place + 1] !== row && kind !== 'proposed' && !isRebased;
        let value = decisions.textAt(place, 0);
        const key = 2 * decisions.groups[place] + Number(value === base);
        let marks = isPlain ? known[key] : 0;
        if (marks === 0) {
          const state = this.stateAt(row);
          [marks, value] = [marksOf(state, base), state.value];
          if (isPlain) known[key] = marks;
        }
        this.marks[row] = marks;
        if (marks & CHANGED) write(row, value);
      }
    });
  }

  private async recode(codes: Uint32Array, values: readonly string[]): Promise<Column> {
    const { marks } = this;
    const { imported } = this.base;
    await indexColumn(imported).dictionary.index();
    const [known, texts] = [textsOf(imported), textsOf(imported).copy()];
    const codeOf = new Uint32Array(values.length);
    await inTurns(0, values.length, (start, end) => {
      for (let at = start; at < end; at++) {
        const code = known.codeOf(values[at]);
        codeOf[at] = code < 0 ? texts.add(values[at]) : code;
      }
    });
    for (let row = 0; row < marks.length; row++) if (marks[row] & CHANGED) codes[row] = codeOf[codes[row]];
    return columnOf(texts, codes);
  }

  get byteLength(): number {
    return this.stretches.reduce((sum, { byteLength }) => sum + byteLength, this.marks.length);
  }

  /** Of a cell that has marks. */
  stateAt(row: number): CellState {
    const { imported, undoneFiles } = this.base;
    const entries = this.stretches[Math.floor(row / STRETCH_ROWS)].entriesAt(row);
    return replayCell(valueAt(imported, row), withoutLapsed(entries, undoneFiles));
  }
}
