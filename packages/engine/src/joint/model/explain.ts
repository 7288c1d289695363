import { RowContext } from '../context/row-context';
import type { BlameScores } from '../lessons/blame';
import type { Example } from '../lessons/example';
import type { Lessons } from '../lessons/lessons';
import type { RuleOutput } from '../lessons/rule-book';
import type { Value } from '../values/lexicon';
import { neighboursOf } from '../values/neighbours';
import { type Explained, Explanation } from './explanation';

export interface ExplainedCell extends Explained {
  readonly value: Value;
  readonly blame: BlameScores;
  readonly context: RowContext;
  /** Whether its groups prefer another value. */
  readonly isOutvoted: boolean;
}

/** Candidates less likely than this, in nats, are left to "unknown". */
const MIN_LOG_SHARE = -6;
const MIN_TYPO_RATIO = -9;
const MIN_UNKNOWN_SHARE = 0.01;

const clip = (amount: number, limit: number) => Math.max(-limit, Math.min(limit, amount));

/** Linear up to 4 and logarithmic beyond, so that one extreme ratio cannot settle a cell alone. */
function soften(amount: number): number {
  const excess = Math.abs(amount) - 4;
  return excess <= 0 ? amount : Math.sign(amount) * (4 + 2 * Math.log(1 + excess / 2));
}

/** Lists the ways in which a column's cells could be wrong, with the features of each. */
export class Explainer {
  private readonly byValue = new Map<number, { blame: BlameScores; outputs: readonly RuleOutput[] }>();
  private readonly examplesByCode = new Map<number, Example[]>();

  constructor(readonly lessons: Lessons) {
    for (const example of lessons.examples.values()) {
      const { code } = example.value;
      if (example.verdict !== 'rejection')
        this.examplesByCode.set(code, [...(this.examplesByCode.get(code) ?? []), example]);
    }
  }

  private taughtAbout(value: Value, own: Example | undefined) {
    let taught = own ? undefined : this.byValue.get(value.code);
    if (!taught) {
      taught = {
        blame: this.lessons.blame.of(value, own),
        outputs: this.lessons.rules.outputsFor(value, own?.row),
      };
      if (!own && value.count > 1) this.byValue.set(value.code, taught);
    }
    return taught;
  }

  /** 1 if labelled cells with the same value in the same group were mostly wrong, and −1 if mostly right. */
  private precedent(row: number, value: Value): number {
    const examples = this.examplesByCode.get(value.code);
    if (!examples || this.lessons.determinants.length === 0) return 0;
    const { groups } = this.lessons.determinants[0].determinant.grouping;
    let balance = 0;
    for (const example of examples) {
      if (example.row !== row && groups[example.row] === groups[row])
        balance += example.verdict === 'wrong' ? 1 : -1;
    }
    return Math.sign(balance);
  }

  private sharedFeatures(row: number, value: Value, blame: BlameScores): number[] {
    const { lexicon, trust } = this.lessons;
    const { rarity, outlier, novelty } = lexicon.profile;
    const { code } = value;
    const filled = value.isNull ? 0 : 1;
    return [
      1,
      1 - filled,
      blame.value,
      blame.shape,
      blame.character,
      trust ? -clip(trust.merits[trust.sources[row]], 3) : 0,
      filled * rarity.shape[code],
      filled * rarity.form[code],
      filled * rarity.spelling[code],
      filled * rarity.character[code],
      outlier[code],
      rarity.value[code],
      filled * novelty ** 2 * Math.min(3, Math.log(value.count)),
      this.precedent(row, value),
    ];
  }

  private oddnessOf(candidate: Value): number {
    if (candidate.count === 0) return 0;
    const { shape, form, character } = this.lessons.lexicon.profile.rarity;
    const { code } = candidate;
    const rarity = candidate.isNull ? 0 : (shape[code] + form[code] + character[code]) / 3;
    return rarity + (this.lessons.blame.isShapeOnlyWrong(candidate) ? 2 : 0);
  }

  /** A labelled cell is explained as if it had no label. */
  explain(row: number): ExplainedCell {
    const { lexicon, examples, determinants, votes, trust } = this.lessons;
    const value = lexicon.inRow(row);
    const own = examples.get(row);
    const { blame, outputs } = this.taughtAbout(value, own);
    const context = new RowContext(determinants, votes, trust !== undefined, row, value, own);
    const ownLogP = context.logP(value);
    const fit = soften(ownLogP - value.logPWithoutSelf);
    const against = Math.max(0, -fit);
    const agrees = Math.max(0, fit);
    const voted = context.candidates.length;
    const { candidates } = context;
    for (const neighbour of neighboursOf(lexicon, value)) {
      if (!candidates.some(({ text }) => text === neighbour.text)) candidates.push(neighbour);
    }

    const explanations: Explanation[] = [];
    let unclaimed = 1 - Math.exp(ownLogP);
    let isOutvoted = false;
    for (let index = 0; index < candidates.length; index++) {
      const candidate = candidates[index];
      const { similarity, typo } = value.resemblanceTo(candidate);
      const logP = context.logP(candidate);
      const margin = context.margin(candidate);
      const oddness = this.oddnessOf(candidate);
      if (index < voted || (candidate.count > 1 && logP > MIN_LOG_SHARE)) {
        const outvoted = margin > 0 ? determinants[0].determinant.lift ** 2 : 0;
        const similar = similarity * Math.min(1, lexicon.profile.rarity.value[value.code] / 2);
        const features = [
          1,
          against,
          agrees,
          Math.max(MIN_LOG_SHARE, logP),
          margin,
          outvoted,
          similar,
          oddness,
        ];
        explanations.push(new Explanation('replaced', candidate, features));
        unclaimed -= Math.exp(logP);
        isOutvoted ||= margin > 0;
      }
      const ratio = typo ? logP - ownLogP + typo.logP : MIN_TYPO_RATIO;
      if (typo && ratio > MIN_TYPO_RATIO) {
        const countRatio = Math.log((candidate.count + 1) / (value.count + 1));
        const gain = clip(candidate.logPWithoutSelf - value.logPWithoutSelf, 6);
        const unseen = candidate.count === 0 ? 1 : 0;
        const features = [
          1,
          soften(ratio),
          margin,
          countRatio,
          gain,
          unseen,
          typo.onlyDigits ? 1 : 0,
          oddness,
        ];
        explanations.push(new Explanation('typo', candidate, features));
      }
    }
    for (const output of outputs) {
      const candidate = output.value;
      const plausible = clip(context.logP(candidate) - ownLogP, 4);
      const features = [
        1,
        output.odds,
        plausible,
        context.margin(candidate),
        output.contested,
        candidate.count === 0 ? 1 : 0,
      ];
      explanations.push(new Explanation('rule', candidate, features, output));
    }
    explanations.push(
      new Explanation('unknown', undefined, [
        1,
        against,
        agrees,
        Math.log(Math.max(MIN_UNKNOWN_SHARE, unclaimed)),
      ]),
    );
    return {
      value,
      blame,
      context,
      isOutvoted,
      shared: this.sharedFeatures(row, value, blame),
      explanations,
    };
  }
}
