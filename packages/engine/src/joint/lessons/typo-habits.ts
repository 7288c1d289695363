import { TYPO_KINDS, type Typo } from '@emend/text';
import type { Example } from './example';

const typoIn = ({ value, truth, verdict }: Example) =>
  verdict === 'wrong' && truth ? value.resemblanceTo(truth).typo : undefined;

/** How many of these corrections mend each kind of typo. */
export function countTypos(examples: readonly Example[]): number[] {
  const counts = new Array<number>(TYPO_KINDS).fill(0);
  for (const example of examples) {
    const typo = typoIn(example);
    if (typo) counts[typo.kind]++;
  }
  return counts;
}

/** Which kinds of edit this table's typos are made of. A scanner substitutes characters; a hasty typist swaps them. */
export class TypoHabits {
  private readonly total: number;

  constructor(private readonly counts: readonly number[]) {
    this.total = counts.reduce((sum, count) => sum + count);
  }

  /** The log of how much likelier this kind of typo is than it was before any label. `own` is left out. */
  lift(typo: Typo, own: Example | undefined): number {
    const leftOut = own && typoIn(own);
    const count = this.counts[typo.kind] - (leftOut?.kind === typo.kind ? 1 : 0);
    return Math.log((TYPO_KINDS * (count + 1)) / (this.total - (leftOut ? 1 : 0) + TYPO_KINDS));
  }
}
