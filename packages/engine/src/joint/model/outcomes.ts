import type { WeighedClaim } from '../claims/claims';

/** Adds up a cell's accounts by the value that each leads to. One instance serves cell after cell. */
export class Outcomes {
  /** The probability of all accounts, and of those that were ruled out. */
  error = 0;
  excluded = 0;
  /** The likeliest value, and its probability. */
  repair: string | undefined;
  confidence = 0;
  private rejected: string | undefined;
  private texts: (string | undefined)[] = [];
  private sums: number[] = [];
  /** For each value, its likeliest claim, and how much of its probability is from claims. */
  private claims: (WeighedClaim | undefined)[] = [];
  private claimed: number[] = [];

  /** `rejected` is a value that the cell is known not to be. */
  clear(rejected: string | undefined): void {
    this.error = this.excluded = this.confidence = 0;
    this.repair = undefined;
    this.rejected = rejected;
    if (this.texts.length > 0) [this.texts, this.sums, this.claims, this.claimed] = [[], [], [], []];
  }

  add(text: string | undefined, probability: number, claim?: WeighedClaim): void {
    if (text !== undefined && text === this.rejected) {
      this.excluded += probability;
      return;
    }
    let at = this.texts.indexOf(text);
    if (at < 0) {
      at = this.texts.push(text) - 1;
      this.sums.push(0);
      this.claims.push(undefined);
      this.claimed.push(0);
    }
    if (claim && probability > this.claimed[at]) this.claims[at] = claim;
    if (claim) this.claimed[at] += probability;
    this.error += probability;
    this.sums[at] += probability;
    if (text !== undefined && this.sums[at] > this.confidence)
      [this.repair, this.confidence] = [text, this.sums[at]];
  }

  /** The claim to give as the reason for a value, or for a bare flag, if claims have a fair part in it. */
  claimFor(text: string | undefined): WeighedClaim | undefined {
    const at = this.texts.indexOf(text);
    return at >= 0 && 4 * this.claimed[at] > this.sums[at] ? this.claims[at] : undefined;
  }
}
