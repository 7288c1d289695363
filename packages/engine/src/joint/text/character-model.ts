import { mix } from '@emend/text';
import { sharedWords } from '../../threads/shared-memory';

/**
 * Character trigrams of a column's distinct values, interpolated in the manner of Witten and Bell (1991). Counts are
 * hashed without collision checks, three words a slot: as a context, its distinct followers, and as an n-gram.
 */
export type CharacterModel = Uint32Array;

/** What comes later in a long text adds time and little else. */
const MAX_LENGTH = 64;
const ORDERS = 3;
const SLOT_WORDS = 3;
const MAX_SLOTS = 2 ** 18;
const START = 1;
const END = 2;
const EMPTY_CONTEXT = 77777;
/** One in the printable ASCII characters. */
const UNIFORM = 1 / 96;

export function trainCharacterModel(values: readonly string[]): CharacterModel {
  let characters = 0;
  for (const value of values) characters += Math.min(value.length, MAX_LENGTH) + 1;
  const slots = Math.min(MAX_SLOTS, 2 ** Math.ceil(Math.log2(4 * characters + 256)));
  const model = sharedWords(SLOT_WORDS * slots);
  for (const value of values) count(model, value);
  return model;
}

function count(model: CharacterModel, text: string): void {
  const mask = model.length / SLOT_WORDS - 1;
  const length = Math.min(text.length, MAX_LENGTH);
  let last = START;
  let beforeLast = START;
  for (let at = 0; at <= length; at++) {
    const unit = at < length ? text.charCodeAt(at) : END;
    for (let order = 0, context = EMPTY_CONTEXT; order < ORDERS; order++) {
      const slot = SLOT_WORDS * (context & mask);
      model[slot]++;
      if (model[SLOT_WORDS * (mix(context + 1, unit) & mask) + 2]++ === 0) model[slot + 1]++;
      context = mix(context, order === 0 ? last : beforeLast);
    }
    beforeLast = last;
    last = unit;
  }
}

export interface Surprise {
  readonly logP: number;
  readonly perCharacter: number;
  /** The greatest surprisal of any one character, and where that character is. */
  readonly peak: number;
  readonly peakAt: number;
}

/** Every count is taken as one less, so that a value cannot vouch for itself. */
export function surpriseOf(model: CharacterModel, text: string): Surprise {
  const mask = model.length / SLOT_WORDS - 1;
  const length = Math.min(text.length, MAX_LENGTH);
  let last = START;
  let beforeLast = START;
  let logP = 0;
  let product = 1;
  let lowest = 1;
  let peakAt = 0;
  for (let at = 0; at <= length; at++) {
    const unit = at < length ? text.charCodeAt(at) : END;
    let p = UNIFORM;
    for (let order = 0, context = EMPTY_CONTEXT; order < ORDERS; order++) {
      const slot = SLOT_WORDS * (context & mask);
      const total = model[slot] - 1;
      if (total > 0) {
        const backoff = 2 * model[slot + 1] + 1;
        const seen = model[SLOT_WORDS * (mix(context + 1, unit) & mask) + 2] - 1;
        p = (Math.min(total, Math.max(0, seen)) + backoff * p) / (total + backoff);
      }
      context = mix(context, order === 0 ? last : beforeLast);
    }
    // Multiplying is far cheaper than a logarithm a character, but must stop short of underflow.
    product *= p;
    if (product < 1e-200) {
      logP += Math.log(product);
      product = 1;
    }
    if (p < lowest) {
      lowest = p;
      peakAt = at;
    }
    beforeLast = last;
    last = unit;
  }
  logP += Math.log(product);
  return { logP, perCharacter: -logP / (length + 1), peak: -Math.log(lowest), peakAt };
}
