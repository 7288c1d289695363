import { rowsWith, type Table, textsOf, valueAt } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { sharedWords } from '@emend/table/shared-memory';
import { formOf, isNull, tidySpaces } from '@emend/text';
import { codeOf, type ValueProfile } from '../values/value-profile';

// A stray separator pushes the rest of a row to the right, and a missing one pulls it to the left.

/** From column `start` on, each value belongs `offset` columns to the left of where it is. */
interface Shift {
  readonly start: number;
  readonly offset: number;
}

/** A row with its shift undone. */
export interface Realigned {
  /** Undefined where a value was lost. */
  readonly cells: readonly (string | undefined)[];
  /** The first column that changes, and the first from which values only move. */
  readonly start: number;
  readonly plainFrom: number;
}

const OFFSETS = [1, 2, 3, -1, -2];
/** In nats. No value fits a column worse than this, and one that fits worse than `MISFIT` is out of place. */
const WORST_FIT = -7;
const MISFIT = -3.5;
const MIN_MENDED = 2;
const MIN_GAIN = 8;
/** A column with no more values than this is known by them, and any other by their forms. */
const FEW_VALUES = 60;
const MAX_ROWS_TRIED = 50_000;

const pack = ({ start, offset }: Shift) => 1 + start * OFFSETS.length + OFFSETS.indexOf(offset);
const unpack = (code: number): Shift => ({
  start: Math.floor((code - 1) / OFFSETS.length),
  offset: OFFSETS[(code - 1) % OFFSETS.length],
});

/** Judges rows of one table. */
export class RowAligner {
  private readonly blankFits: number[];

  constructor(
    private readonly table: Table,
    private readonly profiles: readonly ValueProfile[],
  ) {
    this.blankFits = profiles.map(({ nullCount }) =>
      Math.max(WORST_FIT, Math.min(0, Math.log((10 * nullCount) / table.rowCount))),
    );
  }

  /** From `WORST_FIT` to 0: how usual a text with this form, and perhaps this code, is in a column. */
  fitOf(column: number, form: number, code: number): number {
    const { commonForms, counts, novelty } = this.profiles[column];
    const { rowCount } = this.table;
    const shares = [(commonForms.size * (commonForms.get(form) ?? 1)) / rowCount];
    if (counts.length <= FEW_VALUES)
      shares.push(code < 0 ? novelty : (counts.length * counts[code]) / rowCount);
    return Math.max(WORST_FIT, Math.log(Math.min(1, ...shares)));
  }

  private fit(column: number, text: string): number {
    if (isNull(text)) return this.blankFits[column];
    return this.fitOf(
      column,
      formOf(text),
      codeOf(this.profiles[column], textsOf(this.table.columns[column]), text),
    );
  }

  private cellsOf(row: number): string[] {
    return this.table.columns.map((column) => tidySpaces(valueAt(column, row)));
  }

  /** The shift that puts most of a row's misfits in their place, if any does so convincingly. */
  find(row: number): Shift | undefined {
    const cells = this.cellsOf(row);
    const fits = cells.map((text, column) => this.fit(column, text));
    let best: Shift | undefined;
    let bestGain = MIN_GAIN;
    for (const offset of OFFSETS) {
      // Cells that were pulled to the left leave blanks at the end.
      if (offset < 0 && !cells.slice(offset).every(isNull)) continue;
      let [gain, mended] = [0, 0];
      for (let from = cells.length - 1 + Math.min(0, offset); from >= Math.max(0, offset); from--) {
        const moved = this.fit(from - offset, cells[from]);
        const isFilled = !isNull(cells[from]);
        if (isFilled && moved < MISFIT) break;
        gain += isFilled ? moved - fits[from] : Math.max(-1, Math.min(1, moved - fits[from]));
        if (isFilled && fits[from] < MISFIT && moved >= MISFIT) mended++;
        const start = Math.min(from, from - offset);
        // What a shift squeezes out should be out of place where it is.
        const squeezed = fits
          .slice(start, from)
          .filter((fit, at) => fit >= MISFIT && !isNull(cells[start + at]));
        const score = gain + MISFIT * squeezed.length;
        if (mended >= MIN_MENDED && score > bestGain) [best, bestGain] = [{ start, offset }, score];
      }
    }
    return best;
  }

  realign(row: number, code: number): Realigned {
    const { start, offset } = unpack(code);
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

/** For each row, its shift as `realign` takes it, or 0. Only rows with several cells out of place are tried. */
export function findShifts(table: Table, { profiles }: { profiles: readonly ValueProfile[] }): Uint32Array {
  const aligner = new RowAligner(table, profiles);
  const misfits = new Uint16Array(table.rowCount);
  profiles.forEach((profile, column) => {
    const { forms, nulls, rarity } = profile;
    for (let code = 0; code < forms.length; code++) {
      const mayBeOdd = forms.length <= FEW_VALUES || rarity.form[code] > 2;
      if (!mayBeOdd || hasBit(nulls, code) || aligner.fitOf(column, forms[code], code) >= MISFIT) continue;
      for (const row of rowsWith(profile, code)) misfits[row]++;
    }
  });
  const shifts = sharedWords(table.rowCount);
  for (let row = 0, tried = 0; row < table.rowCount && tried < MAX_ROWS_TRIED; row++) {
    if (misfits[row] < MIN_MENDED) continue;
    tried++;
    const shift = aligner.find(row);
    if (shift) shifts[row] = pack(shift);
  }
  return shifts;
}
