import { bitsInWord } from '@emend/table/bit-set';
import { sharedWords } from '@emend/table/shared-memory';
import { mix } from '@emend/text';

/**
 * Character trigrams of a column's distinct values, interpolated in the manner of Witten and Bell (1991). Counts are
 * hashed without collision checks, three words a slot: as a context, its distinct followers, and as an n-gram.
 * Few slots are used, so only those are kept. After a head come two words for each 32 slots, a bit for each that is
 * used and where their counts begin, and then the counts.
 */
export type CharacterModel = Uint32Array;

/** What comes later in a long text adds time and little else. */
const MAX_LENGTH = 64;
const ORDERS = 3;
const SLOT_WORDS = 3;
const MAX_SLOTS = 2 ** 18;
/** Where the head has the number of slots, the slots that a memo needs, and the counts of a slot that is not used. */
const HEAD = { slots: 0, memoSlots: 1, unused: 2, words: 5 };
const START = 1;
const END = 2;
const EMPTY_CONTEXT = 77777;
/** One in the printable ASCII characters. */
const UNIFORM = 1 / 96;

/** The two characters before another, in one word. */
const AT_START = (START << 16) | START;

/** A column has few trigrams and meets each many times, so what is worked out for one is kept in a slot of a memo. */
const memoSlot = (before: number, unit: number, slots: number) =>
  (Math.imul(Math.imul(before, 0x9e3779b1) ^ unit, 0x85ebca6b) >>> 15) & (slots - 1);

/** Every slot, while a model is trained. It is left zeroed for the next. */
let room: Uint32Array | undefined;

export function trainCharacterModel(values: readonly string[]): CharacterModel {
  let characters = 0;
  for (let code = 0; code < values.length && characters < MAX_SLOTS; code++)
    characters += Math.min(values[code].length, MAX_LENGTH) + 1;
  const slots = Math.min(MAX_SLOTS, powerOfTwo(4 * characters + 256));
  room ??= new Uint32Array(SLOT_WORDS * MAX_SLOTS);
  const counts = room.subarray(0, SLOT_WORDS * slots);
  // Three words a slot: a trigram in two, and its repeats that are not in the model yet.
  const memo = new Int32Array(3 * Math.min(slots / 8, powerOfTwo(4 * values.length))).fill(-1);
  for (let code = 0; code < values.length; code++) countText(counts, memo, values[code]);
  for (let at = 0; at < memo.length; at += 3) count(counts, memo[at], memo[at + 1], memo[at + 2]);
  const model = keepUsed(counts);
  model[HEAD.memoSlots] = memo.length / 3;
  return model;
}

const powerOfTwo = (least: number) => 2 ** Math.ceil(Math.log2(least || 1));

/** Zeroes `counts`. */
function keepUsed(counts: Uint32Array): CharacterModel {
  const slots = counts.length / SLOT_WORDS;
  const used: number[] = [];
  for (let slot = 0; slot < slots; slot++)
    if ((counts[SLOT_WORDS * slot] | counts[SLOT_WORDS * slot + 2]) !== 0) used.push(slot);
  let place = HEAD.words + slots / 16;
  const model = sharedWords(place + SLOT_WORDS * used.length);
  model[HEAD.slots] = slots;
  for (const slot of used) {
    const at = HEAD.words + 2 * (slot >>> 5);
    model[at] |= 1 << slot;
    model[at + 1] ||= place;
    for (let word = SLOT_WORDS * slot; word < SLOT_WORDS * (slot + 1); word++) {
      model[place++] = counts[word];
      counts[word] = 0;
    }
  }
  return model;
}

/** Where the counts for a hash begin. */
export function countsAt(model: CharacterModel, hash: number): number {
  const slot = hash & (model[HEAD.slots] - 1);
  const at = HEAD.words + 2 * (slot >>> 5);
  const upToIt = model[at] << (31 - (slot & 31));
  return upToIt < 0 ? model[at + 1] + SLOT_WORDS * (bitsInWord(upToIt) - 1) : HEAD.unused;
}

function countText(model: Uint32Array, memo: Int32Array, text: string): void {
  const slots = memo.length / 3;
  const length = Math.min(text.length, MAX_LENGTH);
  for (let at = 0, before = AT_START; at <= length; at++) {
    const unit = at < length ? text.charCodeAt(at) : END;
    const slot = 3 * memoSlot(before, unit, slots);
    if (memo[slot] === before && memo[slot + 1] === unit) memo[slot + 2]++;
    else {
      count(model, memo[slot], memo[slot + 1], memo[slot + 2]);
      // At once, because of two n-grams that share a slot, the first is the one that counts as new.
      count(model, before, unit, 1);
      memo[slot] = before;
      memo[slot + 1] = unit;
      memo[slot + 2] = 0;
    }
    before = (before << 16) | unit;
  }
}

function count(model: Uint32Array, before: number, unit: number, times: number): void {
  const mask = model.length / SLOT_WORDS - 1;
  for (let order = 0, context = EMPTY_CONTEXT; order < ORDERS && times > 0; order++) {
    const slot = SLOT_WORDS * (context & mask);
    const seen = SLOT_WORDS * (mix(context + 1, unit) & mask) + 2;
    model[slot] += times;
    if (model[seen] === 0) model[slot + 1]++;
    model[seen] += times;
    context = mix(context, order === 0 ? before & 0xffff : before >>> 16);
  }
}

/** Every count is taken as one less, so that a value cannot vouch for itself. */
function chanceOf(model: CharacterModel, before: number, unit: number): number {
  let p = UNIFORM;
  for (let order = 0, context = EMPTY_CONTEXT; order < ORDERS; order++) {
    const slot = countsAt(model, context);
    const total = model[slot] - 1;
    if (total > 0) {
      const backoff = 2 * model[slot + 1] + 1;
      const seen = model[countsAt(model, mix(context + 1, unit)) + 2] - 1;
      p = (Math.min(total, Math.max(0, seen)) + backoff * p) / (total + backoff);
    }
    context = mix(context, order === 0 ? before & 0xffff : before >>> 16);
  }
  return p;
}

export interface Surprise {
  readonly logP: number;
  readonly perCharacter: number;
  /** The greatest surprisal of any one character, and where that character is. */
  readonly peak: number;
  readonly peakAt: number;
}

const unitAt = (text: string, at: number) => (at < 0 ? START : at < text.length ? text.charCodeAt(at) : END);

/** Reads texts by a model. Each thread has its own. */
export class Speller {
  /** Sixteen bytes a slot: a trigram in two words, and its chance. */
  private readonly trigrams: Int32Array;
  private readonly chances: Float64Array;
  private readonly slots: number;

  constructor(private readonly model: CharacterModel) {
    this.slots = model[HEAD.memoSlots];
    this.trigrams = new Int32Array(4 * this.slots).fill(-1);
    this.chances = new Float64Array(this.trigrams.buffer);
  }

  /** Where in `chances` a trigram's is. A number that a call returned would have to be boxed. */
  private placeOf(before: number, unit: number): number {
    const slot = memoSlot(before, unit, this.slots);
    if (this.trigrams[4 * slot] !== before || this.trigrams[4 * slot + 1] !== unit)
      this.learn(slot, before, unit);
    return 2 * slot + 1;
  }

  private learn(slot: number, before: number, unit: number): void {
    this.trigrams[4 * slot] = before;
    this.trigrams[4 * slot + 1] = unit;
    this.chances[2 * slot + 1] = chanceOf(this.model, before, unit);
  }

  /** What `logP` gains if the character at `at` is deleted, or swapped with the next. Few trigrams change. */
  gainOf(text: string, at: number, isSwap: boolean): number {
    let before = (unitAt(text, at - 2) << 16) | unitAt(text, at - 1);
    let beforeEdited = before;
    let ratio = 1;
    for (let place = at; place <= Math.min(at + ORDERS, text.length); place++) {
      const unit = unitAt(text, place);
      ratio /= this.chances[this.placeOf(before, unit)];
      before = (before << 16) | unit;
      if (!isSwap && place === at) continue;
      const edited = isSwap && place <= at + 1 ? unitAt(text, 2 * at + 1 - place) : unit;
      ratio *= this.chances[this.placeOf(beforeEdited, edited)];
      beforeEdited = (beforeEdited << 16) | edited;
    }
    return Math.log(ratio);
  }

  surpriseOf(text: string): Surprise {
    const length = Math.min(text.length, MAX_LENGTH);
    let logP = 0;
    let product = 1;
    let lowest = 1;
    let peakAt = 0;
    for (let at = 0, before = AT_START; at <= length; at++) {
      const unit = at < length ? text.charCodeAt(at) : END;
      const p = this.chances[this.placeOf(before, unit)];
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
      before = (before << 16) | unit;
    }
    logP += Math.log(product);
    return { logP, perCharacter: -logP / (length + 1), peak: -Math.log(lowest), peakAt };
  }
}
