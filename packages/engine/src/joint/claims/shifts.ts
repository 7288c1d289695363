import { type Table, textsOf, valueAt } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { formOf, isNull, tidySpaces } from '@emend/text';
import { memoise } from '../../memoise';
import { fitOf, MISFIT, WORST_FIT } from '../values/column-fit';
import type { ValueProfile } from '../values/value-profile';

// A stray separator pushes the rest of a row to the right, and a missing one pulls it to the left.

/** From column `start` on, each value belongs `offset` columns to the left of where it is. */
interface Shift {
  readonly start: number;
  readonly offset: number;
}

/** A row with its shift undone. */
interface Realigned {
  /** Undefined where a value was lost. */
  readonly cells: readonly (string | undefined)[];
  /** The first column that changes, and the first from which values only move. */
  readonly start: number;
  readonly plainFrom: number;
}

/** A cell that undoing a shift changes. */
export interface ShiftedCell {
  /** Undefined if its own value was lost. */
  readonly text: string | undefined;
  /** Whether it is where the shift begins, and so does more than move. */
  readonly isAtSeam: boolean;
}

export interface Shifts {
  readonly rows: readonly number[];
  /** By column, then by row. */
  readonly cells: readonly ReadonlyMap<number, ShiftedCell>[];
}

const OFFSETS = [1, 2, 3, -1, -2];
const MIN_MENDED = 2;
const MIN_GAIN = 8;
const MAX_ROWS_TRIED = 50_000;

const between = (start: number, end: number) => Array.from({ length: end - start }, (_, at) => start + at);

/** Judges rows of one table. */
class RowAligner {
  private readonly blankFits: number[];

  constructor(
    private readonly table: Table,
    private readonly profiles: readonly ValueProfile[],
  ) {
    this.blankFits = profiles.map(({ nullCount }) =>
      Math.max(WORST_FIT, Math.min(0, Math.log((10 * nullCount) / table.rowCount))),
    );
  }

  private fit(column: number, text: string): number {
    if (isNull(text)) return this.blankFits[column];
    const profile = this.profiles[column];
    const code = textsOf(this.table.columns[column]).codeOf(text);
    return fitOf(profile, this.table.rowCount, formOf(text), code);
  }

  private cellsOf(row: number): string[] {
    return this.table.columns.map((column) => tidySpaces(valueAt(column, row)));
  }

  /** The shift that puts most of a row's misfits in their place, if any does so convincingly. */
  find(row: number): Shift | undefined {
    // Read from the end of the row, and seldom far.
    const { columns } = this.table;
    const cellAt = memoise((column: number) => tidySpaces(valueAt(columns[column], row)));
    const fitAt = memoise((column: number) => this.fit(column, cellAt(column)));
    const isFilledAt = (column: number) => !isNull(cellAt(column));
    let best: Shift | undefined;
    let bestGain = MIN_GAIN;
    for (const offset of OFFSETS) {
      // Cells that were pulled to the left leave blanks at the end.
      const last = columns.length - 1 + Math.min(0, offset);
      if (last < 0 || between(last + 1, columns.length).some(isFilledAt)) continue;
      let [gain, mended] = [0, 0];
      for (let from = last; from >= Math.max(0, offset); from--) {
        const moved = this.fit(from - offset, cellAt(from));
        const isFilled = isFilledAt(from);
        if (isFilled && moved < MISFIT) break;
        gain += isFilled ? moved - fitAt(from) : Math.max(-1, Math.min(1, moved - fitAt(from)));
        if (isFilled && fitAt(from) < MISFIT && moved >= MISFIT) mended++;
        const start = Math.min(from, from - offset);
        // What a shift squeezes out should be out of place where it is.
        const squeezed = between(start, from).filter(
          (column) => fitAt(column) >= MISFIT && isFilledAt(column),
        );
        const score = gain + MISFIT * squeezed.length;
        if (mended >= MIN_MENDED && score > bestGain) [best, bestGain] = [{ start, offset }, score];
      }
    }
    return best;
  }

  realign(row: number, { start, offset }: Shift): Realigned {
    const own = this.cellsOf(row);
    const cells = own.map((text, column) =>
      column < start ? text : column + offset < start ? undefined : own[column + offset],
    );
    let [first, plainFrom] = [start, start];
    // What the shift squeezes out fills a gap that suits it, or else was cut off the value beside it.
    for (const piece of own.slice(start, start + Math.max(0, offset)).filter((text) => text !== '')) {
      const gap = [start + 1, start - 1].find((at) => cells[at] === '' && this.fit(at, piece) > MISFIT);
      const place = gap ?? this.placeOfJoin(row, start);
      cells[place] = gap === undefined ? this.joined(row, place) : piece;
      [first, plainFrom] = [Math.min(first, place), Math.max(start, place) + 1];
    }
    return { cells, start: first, plainFrom };
  }

  /** A cell and the next, with the comma that was taken for a separator. */
  private joined(row: number, first: number): string {
    return tidySpaces([first, first + 1].map((at) => valueAt(this.table.columns[at], row)).join(','));
  }

  private placeOfJoin(row: number, start: number): number {
    const fitAt = (first: number) => this.fit(first, this.joined(row, first));
    return start > 0 && fitAt(start - 1) > fitAt(start) ? start - 1 : start;
  }
}

/** Only rows with several cells out of place are tried. */
export function findShifts(table: Table, { profiles }: { profiles: readonly ValueProfile[] }): Shifts {
  const aligner = new RowAligner(table, profiles);
  const misfits = new Uint16Array(table.rowCount);
  profiles.forEach((profile, column) => {
    const { codes } = table.columns[column];
    for (let row = 0; row < codes.length; row++) if (hasBit(profile.misfits, codes[row])) misfits[row]++;
  });
  const rows: number[] = [];
  const byColumn = profiles.map(() => new Map<number, ShiftedCell>());
  for (let row = 0, tried = 0; row < table.rowCount && tried < MAX_ROWS_TRIED; row++) {
    if (misfits[row] < MIN_MENDED) continue;
    tried++;
    const shift = aligner.find(row);
    if (!shift) continue;
    rows.push(row);
    const { cells, start, plainFrom } = aligner.realign(row, shift);
    cells.forEach((text, column) => {
      if (column >= start && text !== valueAt(table.columns[column], row))
        byColumn[column].set(row, { text, isAtSeam: column < plainFrom });
    });
  }
  return { rows, cells: byColumn };
}
