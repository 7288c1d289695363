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
const [SOUND_NOISE, MILD_NOISE, GRAVE_NOISE] = [IF_SOUND, IF_MILD, IF_GRAVE].map(entropy);

/** The bits that a verdict on a repair with these factors is expected to give about who is at fault. */
export function informationOnAll(posterior: Posterior, factors: readonly number[]): number {
  const { mild, grave } = worstFaults(posterior, factors);
  const sound = 1 - mild - grave;
  const noise = sound * SOUND_NOISE + mild * MILD_NOISE + grave * GRAVE_NOISE;
  return Math.max(0, entropy(sound * IF_SOUND + mild * IF_MILD + grave * IF_GRAVE) - noise);
}

/** The same about one suspect in this company. It starts from even odds, since someone has asked for a fresh look. */
export function informationOnOne(posterior: Posterior, company: readonly number[]): number {
  const { mild, grave } = worstFaults(posterior, company);
  const ifSound = (1 - mild - grave) * IF_SOUND + mild * IF_MILD + grave * IF_GRAVE;
  const ifFaulty = (1 - mild - grave) * IF_GRAVE + mild * chanceOfRight(1, 1) + grave * chanceOfRight(0, 2);
  return entropy((ifSound + ifFaulty) / 2) - (entropy(ifSound) + entropy(ifFaulty)) / 2;
}
