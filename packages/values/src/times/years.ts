/** With nothing to go by, "39" is 2039 and "40" is 1940. */
const PIVOT = 40;
const NEAR_PIVOT = 10;
/** How far beyond the years that a column is known to have another may well lie. */
const MARGIN = 2;

/** The span of the years that a column gives in full, by which its short years and serial numbers are judged. */
export class Years {
  private readonly first: number;
  private readonly last: number;

  constructor(known: readonly number[]) {
    const sorted = Int16Array.from(known).sort();
    // A mistyped year must not stretch the span.
    const strays = Math.floor(sorted.length / 100);
    this.first = sorted[strays];
    this.last = sorted[sorted.length - 1 - strays];
  }

  get isEmpty(): boolean {
    return this.first === undefined;
  }

  private distanceTo(year: number): number {
    return Math.max(0, this.first - year, year - this.last);
  }

  isNear(year: number): boolean {
    return this.distanceTo(year) <= MARGIN + (this.last - this.first) / 4;
  }

  /** The year that two digits stand for: the nearest to the span, and the later of two within it. */
  expand(short: number): number {
    if (this.isEmpty) return short + (short < PIVOT ? 2000 : 1900);
    const latest = Math.max(this.last, Math.ceil((this.first + this.last) / 2) + 49);
    return latest - ((latest - short) % 100);
  }

  /** The chance that a year which `expand` gave is a century out. */
  doubtOf(year: number): number {
    if (this.isEmpty) return Math.abs((year % 100) - PIVOT) < NEAR_PIVOT ? 0.2 : 0;
    const other = Math.min(this.distanceTo(year - 100), this.distanceTo(year + 100));
    return other > 2 * this.distanceTo(year) + MARGIN ? 0 : 0.4;
  }
}
