import { TYPO_KINDS, type Typo } from '@emend/text';
import type { Example } from './example';

const typoIn = ({ value, truth, verdict }: Example) =>
  verdict === 'wrong' && truth ? value.resemblanceTo(truth).typo : undefined;

/** Which kinds of edit this table's typos are made of. A scanner substitutes characters; a hasty typist swaps them. */
export class TypoHabits {
  private readonly counts = new Float64Array(TYPO_KINDS);
  private total = 0;

  constructor(examples: readonly Example[]) {
    for (const example of examples) {
      const typo = typoIn(example);
      if (!typo) continue;
      this.counts[typo.kind]++;
      this.total++;
    }
  }

  /** The log of how much likelier this kind of typo is than it was before any label. `own` is left out. */
  lift(typo: Typo, own: Example | undefined): number {
    const leftOut = own && typoIn(own);
    const count = this.counts[typo.kind] - (leftOut?.kind === typo.kind ? 1 : 0);
    return Math.log((TYPO_KINDS * (count + 1)) / (this.total - (leftOut ? 1 : 0) + TYPO_KINDS));
  }
}
