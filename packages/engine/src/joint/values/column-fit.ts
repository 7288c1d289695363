/** In nats. No value fits a column worse than this, and one that fits worse than `MISFIT` is out of place. */
export const WORST_FIT = -7;
export const MISFIT = -3.5;
/** A column with no more values than this is known by them, and any other by their forms. */
export const FEW_VALUES = 60;

interface Usage {
  readonly commonForms: ReadonlyMap<number, number>;
  readonly counts: Uint32Array;
  readonly novelty: number;
}

/** From `WORST_FIT` to 0: how usual a text with this form, and perhaps this code, is in a column. */
export function fitOf({ commonForms, counts, novelty }: Usage, rowCount: number, form: number, code: number) {
  let share = (commonForms.size * (commonForms.get(form) ?? 1)) / rowCount;
  if (counts.length <= FEW_VALUES)
    share = Math.min(share, code < 0 ? novelty : (counts.length * counts[code]) / rowCount);
  return Math.max(WORST_FIT, Math.log(Math.min(1, share)));
}
