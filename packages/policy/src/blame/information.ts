import { chanceOfRight, GRAVE, MILD } from './model';
import { type Posterior, WORDS } from './posterior';

const entropy = (chance: number) => -chance * Math.log2(chance) - (1 - chance) * Math.log2(1 - chance);

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** How often the worst fault among these factors is a mild one, and how often a grave one. */
function worstFaults({ samples, sweeps }: Posterior, factors: readonly number[]) {
  let mild = 0;
  let grave = 0;
  for (let word = 0; word * 32 < sweeps; word++) {
    let anyMild = 0;
    let anyGrave = 0;
    for (let i = 0; i < factors.length; i++) {
      anyMild |= samples[(2 * factors[i] + MILD) * WORDS + word];
      anyGrave |= samples[(2 * factors[i] + GRAVE) * WORDS + word];
    }
    mild += countBits(anyMild & ~anyGrave);
    grave += countBits(anyGrave);
  }
  return { mild: mild / sweeps, grave: grave / sweeps };
}

const [IF_SOUND, IF_MILD, IF_GRAVE] = [chanceOfRight(0, 0), chanceOfRight(1, 0), chanceOfRight(0, 1)];

/** The bits that a verdict gives about a hypothesis with this chance, from how often it is "right" with and without it. */
const bitsOn = (chance: number, ifTrue: number, ifFalse: number) =>
  Math.max(
    0,
    entropy(chance * ifTrue + (1 - chance) * ifFalse) -
      chance * entropy(ifTrue) -
      (1 - chance) * entropy(ifFalse),
  );

/** Above this chance of a fault, more verdicts are better spent on finding another. */
const SETTLED = 0.99;
/** The weight of "nobody is at fault" beside each factor's odds. It is small, as whoever investigates has a reason. */
const NOBODY = 0.05;

/**
 * Gives the bits that a verdict on a repair with some factors is expected to give about who the next culprit is.
 * It supposes that there is at most one, and so follows up a lead. Asking what says most about every factor at once
 * would leave a likely culprit unconfirmed, to look for a second.
 */
export function informationOnNext(posterior: Posterior) {
  const odds = posterior.faulty.map((chance) => (chance > SETTLED ? 0 : chance / (1 - chance)));
  const total = odds.reduce((sum, own) => sum + own, NOBODY);
  return (factors: readonly number[]): number => {
    const { mild, grave } = worstFaults(posterior, factors);
    if (mild + grave > SETTLED) return 0;
    const share = factors.reduce((sum, factor) => sum + odds[factor], 0) / total;
    return bitsOn(share, IF_GRAVE, IF_SOUND);
  };
}

/** The same about one suspect in this company. It starts from even odds, since someone has asked for a fresh look. */
export function informationOnOne(posterior: Posterior, company: readonly number[]): number {
  const { mild, grave } = worstFaults(posterior, company);
  const ifSound = (1 - mild - grave) * IF_SOUND + mild * IF_MILD + grave * IF_GRAVE;
  const ifFaulty = (1 - mild - grave) * IF_GRAVE + mild * chanceOfRight(1, 1) + grave * chanceOfRight(0, 2);
  return bitsOn(0.5, ifFaulty, ifSound);
}
