import { hasBit } from '@emend/table/bit-set';
import type { Blame } from '../lessons/blame';
import type { Example } from '../lessons/example';
import type { SourceTrust } from '../lessons/source-trust';
import type { Lexicon } from '../values/lexicon';
import type { Value } from '../values/value';

const LABEL_WEIGHT = 2;
/** For nulls, and for values that the labels have only ever shown to be wrong. */
export const DISTRUSTED_WEIGHT = 0.1;
const KNOWN_WRONG_WEIGHT = 0.01;
/** Sources copy from one another, so a good one must be able to outvote many. */
const SOURCE_SHARPNESS = 3;
/** Against the best source. A value that someone typed beats any source; one that they left may have been overlooked. */
const LABEL_AMONG_SOURCES = { corrected: 10, right: 0.5 };

interface Electorate {
  readonly lexicon: Lexicon;
  /** By row. */
  readonly examples: ReadonlyMap<number, Example>;
  readonly blame: Blame;
  readonly trust: SourceTrust | undefined;
  /** A bit for each row that is known to be wrong. */
  readonly knownErrors: Uint32Array | undefined;
}

/** Each row votes for its label if it has one, and otherwise for its value. */
export class Votes {
  private readonly distrusted: number[] = [];
  private readonly trustedNulls: number[] = [];
  private readonly sourceWeights: Float64Array | undefined;
  private readonly labelWeights: { readonly corrected: number; readonly right: number };
  /** Differs whenever the weight of any unlabelled row does. */
  readonly basis: string;

  constructor(readonly electorate: Electorate) {
    const { examples, blame, trust } = electorate;
    const note = (codes: number[], { code }: Value) => codes.includes(code) || codes.push(code);
    for (const { value, truth } of examples.values()) {
      if (truth?.isNull && blame.timesRight(truth) > blame.timesWrong(truth)) note(this.trustedNulls, truth);
      const isOnlyWrong = blame.timesWrong(value) > 0 && blame.timesRight(value) === 0;
      if (isOnlyWrong && !value.isNull && value.count > 2 && blame.isShapeBlamed(value))
        note(this.distrusted, value);
    }
    this.sourceWeights = trust?.merits.map((merit) => Math.exp(SOURCE_SHARPNESS * merit));
    const best = this.sourceWeights && Math.max(...this.sourceWeights);
    this.labelWeights = best
      ? { corrected: LABEL_AMONG_SOURCES.corrected * best, right: LABEL_AMONG_SOURCES.right * best }
      : { corrected: LABEL_WEIGHT, right: LABEL_WEIGHT };
    this.basis = [this.distrusted, this.trustedNulls, trust?.column, trust?.merits].join(';');
  }

  isDistrustedNull({ isNull, code }: Value): boolean {
    return isNull && !this.trustedNulls.includes(code);
  }

  sourceWeight(row: number): number {
    const { trust } = this.electorate;
    return trust && this.sourceWeights ? this.sourceWeights[trust.sources[row]] : 1;
  }

  /** `example` is the row's label, if it has one. */
  weightOf(row: number, example: Example | undefined): number {
    const { lexicon, knownErrors } = this.electorate;
    if (example?.truth) {
      if (example.isAccepted) return this.sourceWeight(row);
      return example.verdict === 'right' ? this.labelWeights.right : this.labelWeights.corrected;
    }
    if (example?.verdict === 'wrong' || (knownErrors && hasBit(knownErrors, row))) return KNOWN_WRONG_WEIGHT;
    const code = lexicon.codes[row];
    const isDistrusted = hasBit(lexicon.profile.nulls, code)
      ? !this.trustedNulls.includes(code)
      : this.distrusted.includes(code);
    return (isDistrusted ? DISTRUSTED_WEIGHT : 1) * this.sourceWeight(row);
  }
}
