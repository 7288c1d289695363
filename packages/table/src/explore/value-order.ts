import type { Texts } from '../texts';
import { comparerTo } from './compare-bytes';
import type { Dictionary } from './dictionary';
import { orderCodes } from './filing-order';
import { inTurns } from './in-turns';
import type { Ruler } from './measure';
import { orderByMeasure } from './measured-order';

export interface Sorting {
  readonly descending: boolean;
  readonly ruler?: Ruler;
}

const SAMPLE_SIZE = 512;
/** So many are sorted about as quickly as they are narrowed down. */
const FEW_CODES = 1000;

/** Numbers by size, and then text as a person would file it. What a ruler can read comes first, by size. */
export class ValueOrder {
  private constructor(
    private readonly texts: Texts,
    private readonly descending: boolean,
    private readonly measures?: Float64Array,
  ) {}

  static async of(dictionary: Dictionary, { descending, ruler }: Sorting): Promise<ValueOrder> {
    return new ValueOrder(dictionary.texts, descending, ruler && (await dictionary.measures(ruler)));
  }

  async sort(codes: Uint32Array): Promise<Uint32Array> {
    const filed = await orderCodes(this.texts, codes);
    const sorted = this.measures ? await orderByMeasure(filed, this.measures) : filed;
    return this.descending ? sorted.reverse() : sorted;
  }

  /** Gives a function that is negative for the codes before this one, and positive for those after it. */
  comparerTo(pivot: number): (code: number) => number {
    const { measures } = this;
    const [byText, sign] = [comparerTo(this.texts, pivot), this.descending ? -1 : 1];
    if (!measures) return (code) => sign * byText(code);
    const amount = measures[pivot];
    const isLast = Number(Number.isNaN(amount));
    return (code) => {
      const own = measures[code];
      if (own < amount) return -sign;
      return own > amount ? sign : sign * (Number(Number.isNaN(own)) - isLast || byText(code));
    };
  }

  /**
   * With each code repeated as often as it counts, and all in order: sorted codes that cover the places from `offset` to
   * `offset + limit`, and how many places come before the first. As in Floyd and Rivest's selection, a sample gives two
   * values that very likely enclose those places, and one pass drops all outside them.
   */
  async around(counts: Uint32Array, offset: number, limit: number) {
    let codes = new Uint32Array(counts.length);
    let [length, total, skipped] = [0, 0, 0];
    for (let code = 0; code < counts.length; code++) {
      if (counts[code] > 0) codes[length++] = code;
      total += counts[code];
    }
    codes = codes.subarray(0, length);
    for (let margin = 3; codes.length > FEW_CODES + 2 * limit; ) {
      const [from, to] = [offset - skipped, Math.min(total, offset + limit - skipped)];
      const sample = await this.sample(codes, counts, total);
      const [low, high] = [from / total, to / total].map((share, side) => {
        const spread = margin * (1 + Math.sqrt(SAMPLE_SIZE * share * (1 - share)));
        return sample[Math.round(SAMPLE_SIZE * share + (side === 0 ? -spread : spread))];
      });
      const kept = await this.between(codes, counts, low, high);
      if (kept.before > from || kept.before + kept.total < to) margin *= 4;
      else if (kept.codes.length === codes.length) break;
      else [codes, total, skipped] = [kept.codes, kept.total, skipped + kept.before];
    }
    return { codes: await this.sort(codes), skipped };
  }

  /** In order, and each as often as it was drawn. */
  private async sample(codes: Uint32Array, counts: Uint32Array, total: number): Promise<number[]> {
    const drawn = new Map<number, number>();
    const step = total / SAMPLE_SIZE;
    for (let at = 0, passed = 0, next = step / 2; at < codes.length; at++) {
      for (passed += counts[codes[at]]; next < passed; next += step)
        drawn.set(codes[at], (drawn.get(codes[at]) ?? 0) + 1);
    }
    const sorted = await this.sort(Uint32Array.from(drawn.keys()));
    return [...sorted].flatMap((code) => Array(drawn.get(code)).fill(code));
  }

  /** Both ends are kept, and either may be open. */
  private async between(codes: Uint32Array, counts: Uint32Array, low?: number, high?: number) {
    const [toLow, toHigh] = [low, high].map((code) => (code === undefined ? code : this.comparerTo(code)));
    const kept = new Uint32Array(codes.length);
    let [length, before, total] = [0, 0, 0];
    await inTurns(0, codes.length, (start, end) => {
      for (let at = start; at < end; at++) {
        const code = codes[at];
        if (toLow && toLow(code) < 0) before += counts[code];
        else if (!toHigh || toHigh(code) <= 0) {
          kept[length++] = code;
          total += counts[code];
        }
      }
    });
    return { codes: kept.subarray(0, length), before, total };
  }
}
