/** A code of −1 is for a text that no row holds. */
interface Value {
  readonly code: number;
  readonly text: string;
}

/** Up to this many values are searched in turn, and more by halving. */
const FEW = 8;

/** How much weight each of a column's values has among some rows. */
export class Tally {
  constructor(
    /** Ascending, if there are more than a few. */
    readonly codes: readonly number[],
    readonly weights: readonly number[],
    /** Labelled values that no row holds, and so have no code. */
    readonly novel: ReadonlyMap<string, number> | undefined,
    readonly total: number,
  ) {}

  weightOf({ code, text }: Value): number {
    return code < 0 ? (this.novel?.get(text) ?? 0) : this.weightAt(code);
  }

  weightAt(code: number): number {
    const { codes } = this;
    let low = 0;
    let high = codes.length;
    while (high - low > FEW) {
      const middle = (low + high) >> 1;
      if (codes[middle] <= code) low = middle;
      else high = middle;
    }
    for (let at = low; at < high; at++) if (codes[at] === code) return this.weights[at];
    return 0;
  }
}

/** Makes one tally after another, each in time proportional to its rows. Weights must be positive. */
export class Tallier {
  private readonly sums: Float64Array;
  private codes: number[] = [];
  private novel: Map<string, number> | undefined = undefined;

  constructor(codeCount: number) {
    this.sums = new Float64Array(codeCount);
  }

  add(code: number, weight: number): void {
    if (this.sums[code] === 0) this.codes.push(code);
    this.sums[code] += weight;
  }

  /** After all the adding. */
  withdraw(code: number, weight: number): void {
    this.sums[code] = Math.max(0, this.sums[code] - weight);
  }

  addValue({ code, text }: Value, weight: number): void {
    if (code >= 0) this.add(code, weight);
    else this.novel = (this.novel ?? new Map()).set(text, (this.novel?.get(text) ?? 0) + weight);
  }

  finish(): Tally {
    const { sums, novel } = this;
    const { codes } = this;
    if (codes.length > FEW) {
      const sorted = new Uint32Array(codes).sort();
      for (let at = 0; at < codes.length; at++) codes[at] = sorted[at];
    }
    const weights: number[] = [];
    let total = 0;
    for (let at = 0; at < codes.length; at++) {
      weights.push(sums[codes[at]]);
      total += sums[codes[at]];
      sums[codes[at]] = 0;
    }
    if (novel) for (const weight of novel.values()) total += weight;
    this.codes = [];
    this.novel = undefined;
    return new Tally(codes, weights, novel, total);
  }
}
