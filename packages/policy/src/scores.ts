/** Verdicts on one person's or one factor's work. */
export interface Tally {
  readonly correct: number;
  readonly judged: number;
}

export const NO_VERDICTS: Tally = { correct: 0, judged: 0 };

// An optimistic start gives newcomers work, and so verdicts, without any randomness in routing. Its mean, .78,
// is also the record below which a newcomer is tried instead: about where a good worker is as likely as a poor one.
const PRIOR_RIGHT = 3.5;
const PRIOR_WRONG = 1;
/** A declaration counts as this many good verdicts, so a few bad ones outweigh it. */
const DECLARED_RIGHT = 4;
const Z_95 = 1.959964;

/** The mean of a Beta posterior from Beta(3.5, 1), raised by declared knowledge. It routes work and weighs reports. */
export function expertise({ correct, judged }: Tally, isDeclared: boolean): number {
  const right = PRIOR_RIGHT + (isDeclared ? DECLARED_RIGHT : 0);
  return (right + correct) / (right + PRIOR_WRONG + judged);
}

/** Equation 2 with Wilson's 95% interval, from the evidence alone. Null means "no evidence". */
export function quality({ correct, judged }: Tally): { share: number; low: number; high: number } | null {
  if (judged === 0) return null;
  const centre = correct + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((correct * (judged - correct)) / judged + Z_95 ** 2 / 4);
  const scale = judged + Z_95 ** 2;
  return {
    share: correct / judged,
    low: correct === 0 ? 0 : (centre - spread) / scale,
    high: correct === judged ? 1 : (centre + spread) / scale,
  };
}

/** Equation 1: one person's correct work over everyone's validated work. */
export function shareOfValidatedWork(correct: number, validated: number): number | null {
  return validated === 0 ? null : correct / validated;
}
