import type { WeighedClaim } from '../claims/claims';

/** One value that a cell's accounts lead to, or none. */
class Outcome {
  text: string | undefined = undefined;
  probability = Number.NaN;
  /** Its likeliest claim, and how much of its probability is from claims. */
  claim: WeighedClaim | undefined = undefined;
  claimed = Number.NaN;
}

/** Adds up a cell's accounts by the value that each leads to. One instance serves cell after cell. */
export class Outcomes {
  /** The probability of all accounts, and of those that were ruled out. */
  error = Number.NaN;
  excluded = Number.NaN;
  /** The likeliest value, and its probability. */
  repair: string | undefined = undefined;
  confidence = Number.NaN;
  private rejected: string | undefined = undefined;
  private readonly all: Outcome[] = [];
  private count = 0;

  /** `rejected` is a value that the cell is known not to be. */
  clear(rejected: string | undefined): void {
    this.error = this.excluded = this.confidence = this.count = 0;
    this.repair = undefined;
    this.rejected = rejected;
  }

  add(text: string | undefined, probability: number, claim?: WeighedClaim): void {
    if (text !== undefined && text === this.rejected) {
      this.excluded += probability;
      return;
    }
    const outcome = this.find(text) ?? this.open(text);
    if (claim && probability > outcome.claimed) outcome.claim = claim;
    if (claim) outcome.claimed += probability;
    this.error += probability;
    outcome.probability += probability;
    if (text === undefined || outcome.probability <= this.confidence) return;
    this.repair = text;
    this.confidence = outcome.probability;
  }

  /** The claim to give as the reason for a value, or for a bare flag, if claims have a fair part in it. */
  claimFor(text: string | undefined): WeighedClaim | undefined {
    const outcome = this.find(text);
    return outcome && 4 * outcome.claimed > outcome.probability ? outcome.claim : undefined;
  }

  private find(text: string | undefined): Outcome | undefined {
    for (let at = 0; at < this.count; at++) if (this.all[at].text === text) return this.all[at];
    return undefined;
  }

  private open(text: string | undefined): Outcome {
    if (this.count === this.all.length) this.all.push(new Outcome());
    const outcome = this.all[this.count++];
    outcome.text = text;
    outcome.claim = undefined;
    outcome.probability = outcome.claimed = 0;
    return outcome;
  }
}
