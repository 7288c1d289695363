import { groupBy } from '../group-by';
import type { TextBytes } from '../text-bytes';
import type { Texts } from '../texts';
import { Mask } from './mask';
import { inTextTurns } from './text-parts';

// A search of a dictionary's bytes, whatever their case. Any match covers one of the pairs of bytes that lie a stride
// apart, so only those are read, and each is looked up in a table of where in the needle it could stand.

const MAX_STRIDE = 16;
/** No later character has a case. */
const LAST_CASED = 0x1e943;

let capitals: Map<string, { capital: string }[]> | undefined;

/** The other characters that have this one in their lower case. */
function capitalsOf(character: string): string[] {
  if (!capitals) {
    // A sigma's lower case depends on its place in a word.
    const pairs = [{ capital: 'Σ', small: 'ς' }];
    for (let point = 0; point <= LAST_CASED; point++) {
      const capital = String.fromCodePoint(point);
      const lower = capital.toLowerCase();
      if (lower !== capital) for (const small of lower) pairs.push({ capital, small });
    }
    capitals = groupBy(pairs, ({ small }) => small);
  }
  return (capitals.get(character) ?? []).map(({ capital }) => capital);
}

class Needle {
  private readonly length: number;
  private readonly stride: number;
  /** For each character: its size, and then its bytes and its capital's, each as one number. */
  private readonly characters: Int32Array;
  /** By pair of bytes, a bit for each offset at which the needle has it. */
  private readonly offsets = new Uint16Array(2 ** 16);
  /** Capitals that the table cannot stand for, such as the Kelvin sign. A text that has one is read as a string. */
  private readonly odd: Buffer[];

  constructor(private readonly lower: string) {
    const odd = new Set<string>();
    const forms = [...lower].map((small) => {
      const all = capitalsOf(small);
      const isPlain = (capital: string) =>
        capital !== 'Σ' &&
        capital.toLowerCase() === small &&
        Buffer.byteLength(capital) === Buffer.byteLength(small);
      const plain = all.find(isPlain);
      for (const capital of all) if (capital !== plain) odd.add(capital);
      return [small, plain ?? small].map((form) => Buffer.from(form));
    });
    this.odd = [...odd].map((capital) => Buffer.from(capital));
    this.characters = Int32Array.from(
      forms.flatMap((both) => [both[0].length, ...both.map((form) => form.readUIntBE(0, form.length))]),
    );
    const cases = [0, 1].map((which) => Buffer.concat(forms.map((both) => both[which])));
    this.length = cases[0].length;
    this.stride = Math.max(1, Math.min(MAX_STRIDE, this.length - 1));
    for (let offset = 0; offset < this.stride; offset++) {
      const seconds = this.length > 1 ? cases.map((bytes) => bytes[offset + 1]) : [...Array(256).keys()];
      for (const bytes of cases)
        for (const second of seconds) this.offsets[bytes[offset] | (second << 8)] |= 1 << offset;
    }
  }

  private standsAt(bytes: Uint8Array, start: number): boolean {
    const { characters } = this;
    for (let index = 0, at = start; index < characters.length; index += 3) {
      let word = 0;
      for (let left = characters[index]; left > 0; left--) word = (word << 8) | bytes[at++];
      if (word !== characters[index + 1] && word !== characters[index + 2]) return false;
    }
    return true;
  }

  /** Marks those of a part's texts from `start` to `end` that contain it. */
  mark(part: TextBytes, start: number, end: number, first: number, { words }: Mask): void {
    const { offsets, stride, length } = this;
    const { bytes, starts, view } = part;
    const [from, to] = [starts[start], starts[end]];
    let place = start;
    for (let at = from + stride - 1; at < to; at += stride) {
      while (at + 1 < to && offsets[view.getUint16(at, true)] === 0) at += stride;
      if (at >= to) break;
      let left = offsets[at + 1 < to ? view.getUint16(at, true) : bytes[at]];
      for (; left !== 0; left &= left - 1) {
        const begins = at - (31 - Math.clz32(left & -left));
        if (begins + length > to || !this.standsAt(bytes, begins)) continue;
        while (starts[place + 1] <= at) place++;
        if (begins < starts[place] || begins + length > starts[place + 1]) continue;
        words[(first + place) >> 5] |= 1 << (first + place);
        at = starts[place + 1] - 1;
        break;
      }
    }
    const own = bytes.subarray(from, to);
    for (const capital of this.odd) {
      place = start;
      for (let at = own.indexOf(capital); at >= 0; at = own.indexOf(capital, starts[place + 1] - from)) {
        while (starts[place + 1] <= from + at) place++;
        if (part.at(place).toLowerCase().includes(this.lower))
          words[(first + place) >> 5] |= 1 << (first + place);
      }
    }
  }
}

/** Gives a function from a dictionary to the codes of its values that contain `text`, whatever its case. */
export function finderOf(text: string): (texts: Texts) => Promise<Mask> {
  const lower = text.toLowerCase();
  // Half of a surrogate pair is in a string, but not in its bytes.
  const needle = lower !== '' && lower.isWellFormed() ? new Needle(lower) : undefined;
  return async (texts) => {
    const found = new Mask(texts.length);
    await inTextTurns(texts, 0, (part, start, end, first) => {
      if (needle) return needle.mark(part, start, end, first, found);
      for (let code = first + start; code < first + end; code++)
        if (texts.at(code).toLowerCase().includes(lower)) found.words[code >> 5] |= 1 << code;
    });
    return found;
  };
}
