import { bitsInWord, setBit } from '@emend/table/bit-set';
import { inTurns } from '@emend/table/explore';
import { countEdits, mix } from '@emend/text';
import { MaskHasher } from './mask-hasher';
import { masksFor, reachOf, shiftsOf } from './typo-pieces';

/** Steps of work: so many to begin with, and so many more for each text. A look at an entry is one. */
const BUDGET = { steps: 500_000_000, stepsPerText: 3000 };
const STEPS_PER_COMPARISON = 30;
const SAMPLE = 256;
/** Each shelf has 2 to the power of this many marks. */
const MARK_BITS = 4;

/** For the texts of one length: the shelves that each is filed on, and those on which its leader may be. */
interface Hashers {
  readonly own: MaskHasher;
  readonly near: MaskHasher;
  /** For each of the latter, in how many bits the parities of the two may differ. */
  readonly flips: Uint8Array;
}

/** `samples` are by length. */
function hashersFor(samples: readonly string[][], maxTypos: number): Hashers[] {
  const masks = samples.map((sample) => masksFor(sample, maxTypos));
  return masks.map((own, ownLength) => {
    const near = masks.flatMap((some, length) => {
      const [longer, reach] = [ownLength - length, reachOf(length, maxTypos)];
      if (Math.abs(longer) > reach) return [];
      const flips = 2 * reach - Math.abs(longer);
      return some.flatMap(({ id, bounds }) =>
        shiftsOf(bounds, longer, reach).map((moved) => ({ id, bounds: moved, flips })),
      );
    });
    return {
      own: new MaskHasher(own, ownLength),
      near: new MaskHasher(near, ownLength),
      flips: Uint8Array.from(near, ({ flips }) => flips),
    };
  });
}

/**
 * Gives each text the first leader of its block that is within reach of it. A text with none becomes a leader, so
 * groups cannot grow by chains of typos.
 *
 * Texts are not all compared. Each is filed on a few shelves, by what is left of it under each of its length's masks,
 * and typos leave one of those untouched. A text looks on every shelf where such a leader could be.
 */
export class TypoLeaders {
  private letters = new Uint16Array(1024);
  private readonly starts: Uint32Array;
  private readonly blocks: Int32Array;
  /** A bit for each kind of letter that a text has an odd number of. A typo flips at most two. */
  private readonly parities: Int32Array;
  /** By length. */
  private readonly samples: string[][] = [];
  private readonly seen: number[] = [];
  private count = 0;

  /** A hash shifted by this is a shelf. Keys that share one by chance only bring more texts to be turned down. */
  private readonly shift: number;
  /** A shelf runs from its own to the next one's in `entries`, which has its texts in order, each with its parity. */
  private readonly firsts: Int32Array;
  private entries = new Int32Array();
  /** By a longer part of the hash: whether any leader so far has it. Most looks end here. */
  private readonly marks: Uint32Array;
  private readonly leaders: Uint32Array;
  /** For each marked shelf of one text: its mask, its bounds and its first text. */
  private readonly marked = new Int32Array(4 * 256);
  private credit = 0;
  private isComplete = true;

  constructor(
    capacity: number,
    private readonly maxTypos: number,
  ) {
    this.starts = new Uint32Array(capacity + 1);
    this.blocks = new Int32Array(capacity);
    this.parities = new Int32Array(capacity);
    this.leaders = new Uint32Array(capacity);
    this.shift = Math.clz32(4 * capacity + 1);
    this.firsts = new Int32Array(2 ** (32 - this.shift) + 2);
    this.marks = new Uint32Array(2 ** (32 - this.shift + MARK_BITS - 5));
  }

  add(text: string, block: number): void {
    const { length } = text;
    const start = this.starts[this.count];
    if (start + length > this.letters.length) {
      const grown = new Uint16Array(2 * (start + length));
      grown.set(this.letters);
      this.letters = grown;
    }
    let parity = 0;
    for (let at = 0; at < length; at++) {
      const letter = text.charCodeAt(at);
      this.letters[start + at] = letter;
      parity ^= 1 << letter;
    }
    this.blocks[this.count] = mix(block, 1);
    this.parities[this.count] = parity;
    this.starts[++this.count] = start + length;
    // A reservoir, since the first texts of a sorted column all begin alike.
    this.samples[length] ??= [];
    const seen = this.seen[length] ?? 0;
    const place = seen < SAMPLE ? seen : (mix(seen, length) >>> 0) % seen;
    if (place < SAMPLE) this.samples[length][place] = text;
    this.seen[length] = seen + 1;
  }

  /** Each text's leader, by their order of adding. Unless `isComplete`, the budget ran out and some were missed. */
  async find(budget = BUDGET): Promise<{ leaders: Uint32Array; isComplete: boolean }> {
    const { count, starts, firsts, parities, leaders, marks, shift } = this;
    const hashers = hashersFor(this.samples, this.maxTypos);
    const forEachText = (visit: (text: number, hashers: Hashers) => void) =>
      inTurns(0, count, (from, to) => {
        for (let text = from; text < to; text++) visit(text, hashers[starts[text + 1] - starts[text]]);
      });
    // A counting sort.
    await forEachText((text, { own }) => {
      for (const hash of this.hash(own, text)) firsts[(hash >>> shift) + 2]++;
    });
    for (let shelf = 1; shelf < firsts.length; shelf++) firsts[shelf] += firsts[shelf - 1];
    this.entries = new Int32Array(2 * firsts[firsts.length - 1]);
    await forEachText((text, { own }) => {
      for (const hash of this.hash(own, text)) {
        const at = 2 * firsts[(hash >>> shift) + 1]++;
        this.entries[at] = text;
        this.entries[at + 1] = parities[text];
      }
    });
    this.credit = budget.steps;
    await forEachText((text, { own, near, flips }) => {
      this.credit += budget.stepsPerText;
      leaders[text] = this.firstNear(text, this.findMarked(this.hash(near, text)), flips);
      if (leaders[text] === text)
        for (const hash of this.hash(own, text)) setBit(marks, hash >>> (shift - MARK_BITS));
    });
    return { leaders: leaders.subarray(0, count), isComplete: this.isComplete };
  }

  private hash(hasher: MaskHasher, text: number): Int32Array {
    return hasher.hash(this.letters, this.starts[text], this.blocks[text]);
  }

  /** Returns how much of `marked` it fills. Its loops are short and do not branch, so that their waits for memory overlap. */
  private findMarked(hashes: Int32Array): number {
    const { marked, marks, firsts, entries, shift } = this;
    let used = 0;
    for (let mask = 0; mask < hashes.length; mask++) {
      const mark = hashes[mask] >>> (shift - MARK_BITS);
      marked[used] = mask;
      used += 4 * ((marks[mark >>> 5] >>> mark) & 1);
    }
    for (let at = 0; at < used; at += 4) {
      const shelf = hashes[marked[at]] >>> shift;
      marked[at + 1] = firsts[shelf];
      marked[at + 2] = firsts[shelf + 1];
    }
    for (let at = 0; at < used; at += 4) marked[at + 3] = entries[2 * marked[at + 1]];
    return used;
  }

  private firstNear(text: number, used: number, flips: Uint8Array): number {
    const { marked, entries } = this;
    const parity = this.parities[text];
    let first = text;
    for (let shelf = 0; shelf < used; shelf += 4) {
      if (marked[shelf + 3] >= first) continue;
      const most = flips[marked[shelf]];
      const [from, to] = [marked[shelf + 1], marked[shelf + 2]];
      // One crowded shelf must leave something for the others.
      let end = Math.min(to, from + this.credit / 2) | 0;
      let at = from;
      for (; at < end && entries[2 * at] < first; at++) {
        if (bitsInWord(entries[2 * at + 1] ^ parity) > most) continue;
        const other = entries[2 * at];
        if (this.leaders[other] !== other) continue;
        this.credit -= STEPS_PER_COMPARISON;
        end = Math.min(end, from + this.credit / 2) | 0;
        if (this.isNear(other, text)) first = other;
      }
      this.credit -= at - from;
      if (at < to && entries[2 * at] < first) this.isComplete = false;
    }
    return first;
  }

  private isNear(leader: number, text: number): boolean {
    const { letters, starts, blocks } = this;
    const reach = reachOf(starts[leader + 1] - starts[leader], this.maxTypos);
    const edits = countEdits(
      letters,
      starts[leader],
      starts[leader + 1],
      starts[text],
      starts[text + 1],
      reach,
    );
    return edits <= reach && blocks[leader] === blocks[text];
  }
}
