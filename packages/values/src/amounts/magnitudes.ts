const MIN_RANGE_ROWS = 5;
const MAX_COMPARED = 20;
/** People choose a unit by an amount's size, so even like amounts differ in rank by this much. */
const RANK_BIAS = 0.1;
const STRAY = 0.02;

/** Sizes in order, with which to judge whether others are of their kind. */
export class Magnitudes {
  private readonly sorted: Float64Array;

  constructor(sizes: readonly { size: number; count: number }[]) {
    const all: number[] = [];
    for (const { size, count } of sizes) for (let row = 0; row < count; row++) all.push(size);
    this.sorted = Float64Array.from(all.filter(Number.isFinite)).sort();
  }

  get length(): number {
    return this.sorted.length;
  }

  /** Whether a size is within a factor of the least and the greatest. Anything is, of too few to tell. */
  admits(size: number, factor: number): boolean {
    const { sorted } = this;
    if (sorted.length < MIN_RANGE_ROWS || size === 0) return true;
    const [least, greatest] = [sorted[0], sorted[sorted.length - 1]];
    if (least > 0) return size >= least / factor && size <= greatest * factor;
    return Math.abs(size) <= Math.max(-least, greatest) * factor;
  }

  /** The share of the sizes that are smaller, with half of those that are equal. */
  private rankOf(size: number): number {
    let twice = 0;
    for (const other of this.sorted) twice += other < size ? 2 : other === size ? 1 : 0;
    return twice / 2 / this.length;
  }

  /** How likely it is, from 0 to 1, that others were drawn as these were: a Mann–Whitney test, harder on strays. */
  likenessOf(others: Magnitudes, convert: (size: number) => number): number {
    if (this.length === 0 || others.length === 0) return 1;
    const step = Math.ceil(others.length / MAX_COMPARED);
    const sizes = Array.from(
      others.sorted.filter((_, at) => at % step === step >> 1),
      convert,
    );
    const rank = sizes.reduce((total, size) => total + this.rankOf(size), 0) / sizes.length;
    const variance = 1 / (12 * this.length) + 1 / (12 * others.length) + RANK_BIAS ** 2;
    const strays = sizes.filter((size) => !this.admits(size, 3)).length / sizes.length;
    return Math.exp(-((rank - 0.5) ** 2) / variance / 2) * STRAY ** (strays * Math.min(3, sizes.length));
  }
}
