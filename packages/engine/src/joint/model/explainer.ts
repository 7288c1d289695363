import type { Typo } from '@emend/text';
import { clip, soften } from '../../scales';
import { includesValue, RowContext } from '../context/row-context';
import type { BlameScores } from '../lessons/blame';
import type { Example } from '../lessons/example';
import type { Lessons } from '../lessons/lessons';
import type { RuleOutput } from '../lessons/rule-book';
import { neighboursOf } from '../values/neighbours';
import type { Value } from '../values/value';
import { ValueMemo } from '../values/value-memo';
import type { Dirtiness } from './dirtiness';
import { ExplainedCell } from './explained-cell';
import { REPLACED, RULE, TYPO, UNKNOWN } from './features';
import { writeSharedFeatures } from './shared-features';

/** Candidates less likely than this, in nats, are left to "unknown". */
const MIN_LOG_SHARE = -6;
const MIN_TYPO_RATIO = -9;
const MIN_UNKNOWN_SHARE = 0.01;
/** Room for the most candidates that groups, neighbours and rules can give, each with two explanations. */
const MAX_FEATURES = 1024;

/** Tasks run one at a time on a thread, so its explainers can all write to one cell. */
const cell = new ExplainedCell(new Float64Array(MAX_FEATURES));
const { features } = cell;
/** Whose explanations it holds. */
let latest: Subject | undefined;

interface Taught {
  readonly blame: BlameScores;
  readonly outputs: readonly RuleOutput[];
}

/** The cell being explained, and the candidate being weighed for it. */
class Subject {
  row = 0;
  own: Example | undefined = undefined;
  ownLogP = Number.NaN;
  /** How much likelier the cell's groups make its value than the column does. */
  groupFit = Number.NaN;
  characterBlame = Number.NaN;
  logP = Number.NaN;
  margin = Number.NaN;
  oddness = Number.NaN;
  candidateBlame = Number.NaN;
  keepsBlame = false;
  hasWrongShape = false;
  rowFit = Number.NaN;
  embeddedGain = Number.NaN;
}

/** Lists the ways in which a column's cells could be wrong, with the features of each. */
export class Explainer {
  readonly context: RowContext;
  /** Whether the groups of the latest cell prefer another value. */
  isOutvoted = false;
  private readonly subject = new Subject();
  private readonly taught = new ValueMemo<Taught>();

  constructor(
    readonly lessons: Lessons,
    private readonly dirtiness: Dirtiness,
  ) {
    this.context = new RowContext(lessons.polls, lessons.votes);
  }

  /** What the labels, but for `own`, say of a value wherever it stands. */
  taughtAbout(value: Value, own?: Example): Taught {
    const known = own ? undefined : this.taught.get(value);
    if (known) return known;
    const { blame, rules } = this.lessons;
    const taught = { blame: blame.of(value, own), outputs: rules.outputsFor(value, own?.row) };
    return own ? taught : this.taught.set(value, taught);
  }

  /** A labelled cell is explained as if it had no label. The result holds until the next call. */
  explain(row: number): ExplainedCell {
    const { lessons, context, subject } = this;
    if (latest === subject && subject.row === row) return cell;
    const { lexicon } = lessons.kept;
    const value = lexicon.inRow(row);
    const own = lessons.examples.get(row);
    const { blame, outputs } = this.taughtAbout(value, own);
    const rivals = context.moveTo(row, value, own);
    subject.row = row;
    subject.own = own;
    subject.ownLogP = context.logP(value);
    subject.groupFit = soften(subject.ownLogP - value.logPWithoutSelf);
    subject.characterBlame = blame.character;
    this.isOutvoted = false;
    cell.clear();
    writeSharedFeatures(features, lessons, row, value, blame);

    let unclaimed = 1 - Math.exp(subject.ownLogP);
    // No repair may break a relation that holds.
    if (!lessons.kept.facts.isConfirmed(row)) {
      for (let at = 0; at < rivals.length; at++) unclaimed -= this.consider(value, rivals[at], true);
      const neighbours = neighboursOf(lexicon, value);
      for (let at = 0; at < neighbours.length; at++) {
        if (!includesValue(rivals, neighbours[at])) unclaimed -= this.consider(value, neighbours[at], false);
      }
    }
    for (let at = 0; at < outputs.length; at++) this.addRule(outputs[at]);
    lessons.kept.arithmetic?.explain(row, cell);
    this.addUnknown(unclaimed);
    latest = subject;
    return cell;
  }

  /** Adds the explanations that end in `candidate`. Returns the share of the row's expectation that they take up. */
  private consider(value: Value, candidate: Value, isVoted: boolean): number {
    const { subject } = this;
    const { similarity, typo } = value.resemblanceTo(candidate);
    subject.logP = this.context.logP(candidate);
    const isReplacement = isVoted || (candidate.count > 1 && subject.logP > MIN_LOG_SHARE);
    const isTypo = typo !== undefined && subject.logP - subject.ownLogP + typo.logP > MIN_TYPO_RATIO;
    if (!isReplacement && !isTypo) return 0;
    this.appraise(value, candidate);
    if (isReplacement) this.addReplacement(value, candidate, similarity);
    if (isTypo) this.addTypo(value, candidate, typo, isVoted);
    return isReplacement ? Math.exp(subject.logP) : 0;
  }

  private appraise(value: Value, candidate: Value): void {
    const { subject } = this;
    const { kept } = this.lessons;
    const { code, look, characterRank } = candidate;
    const rarity = look.rareShape + look.rareForm + kept.lexicon.profile.rarity.character[characterRank];
    const scores = this.lessons.blame.of(candidate, subject.own);
    subject.margin = this.context.margin(candidate);
    subject.oddness = code < 0 || candidate.isNull ? 0 : rarity / 3;
    subject.hasWrongShape = scores.isShapeOnlyWrong;
    subject.candidateBlame = Math.max(0, scores.value, scores.character);
    subject.keepsBlame = scores.character > 0;
    subject.rowFit = kept.consequences.fit(subject.row, candidate);
    const embedded = kept.embeddings.share(subject.row, value.text);
    subject.embeddedGain = embedded < 1 ? kept.embeddings.share(subject.row, candidate.text) - embedded : 0;
  }

  private addReplacement(value: Value, candidate: Value, similarity: number): void {
    const { subject } = this;
    const { kept, polls } = this.lessons;
    const { places } = REPLACED;
    const at = cell.add(REPLACED, candidate);
    const isOutvoted = subject.margin > 0;
    this.isOutvoted ||= isOutvoted;
    features[at + places.bias] = 1;
    features[at + places.against] = Math.max(0, -subject.groupFit);
    features[at + places.agrees] = Math.max(0, subject.groupFit);
    features[at + places.logShare] = Math.max(MIN_LOG_SHARE, subject.logP);
    features[at + places.margin] = subject.margin;
    features[at + places.outvoted] = isOutvoted ? polls[0].determinant.lift ** 2 : 0;
    features[at + places.similar] = similarity * Math.min(1, kept.lexicon.rarityOfCount(value.count) / 2);
    features[at + places.betterSpelled] =
      candidate.count < 2 && similarity > 1 ? clip(candidate.logPWithoutSelf - value.logPWithoutSelf, 6) : 0;
    features[at + places.loneCandidate] = candidate.count < 2 ? 1 : 0;

    features[at + places.wrongShape] = subject.hasWrongShape ? 1 : 0;
    features[at + places.columnErrors] = this.dirtiness.errors;
    features[at + places.toNull] = candidate.isNull ? 1 : 0;
    features[at + places.fromNull] = value.isNull ? 1 : 0;
    features[at + places.oddCandidate] = subject.oddness;
    features[at + places.blamedCandidate] = subject.candidateBlame;
    features[at + places.candidateClash] = Math.max(0, -subject.rowFit);
    features[at + places.candidateFit] = Math.max(0, subject.rowFit);
    features[at + places.embeddedGain] = subject.embeddedGain;
  }

  private addTypo(value: Value, candidate: Value, typo: Typo, isVoted: boolean): void {
    const { subject } = this;
    const { places } = TYPO;
    const at = cell.add(TYPO, candidate);
    // A word fix is found with the neighbours, so for a rival it would be there only on a second look.
    const word = !isVoted && value.wordFix?.text === candidate.text ? value.wordFix : undefined;
    features[at + places.bias] = 1;
    features[at + places.likelihoodRatio] = soften(subject.logP - subject.ownLogP + typo.logP);
    features[at + places.margin] = subject.margin;
    features[at + places.countRatio] = Math.log((candidate.count + 1) / (value.count + 1));
    features[at + places.unseen] = candidate.count === 0 ? 1 : 0;
    features[at + places.columnTypos] = this.dirtiness.typos;
    features[at + places.onlyDigits] = typo.onlyDigits ? 1 : 0;
    features[at + places.length] = Math.log(Math.min(12, candidate.text.length + 1)) - 2;
    features[at + places.formGain] = clip(Math.log(candidate.formCount / value.formCount), 5);
    features[at + places.wordGain] = word ? word.gain : 0;
    features[at + places.wordLength] = word ? Math.log(word.length) : 0;
    features[at + places.typoHabit] = this.lessons.typos.lift(typo, subject.own);
    features[at + places.clearedBlame] = subject.keepsBlame ? 0 : subject.characterBlame;
    features[at + places.oddCandidate] = subject.oddness;
    features[at + places.blamedCandidate] = subject.candidateBlame;
    features[at + places.candidateClash] = Math.max(0, -subject.rowFit);
    features[at + places.candidateFit] = Math.max(0, subject.rowFit);
    features[at + places.embeddedGain] = subject.embeddedGain;
  }

  private addRule(output: RuleOutput): void {
    const { places } = RULE;
    const at = cell.add(RULE, output.value, output);
    features[at + places.bias] = 1;
    features[at + places.odds] = output.odds;
    features[at + places.contested] = output.contested;
    features[at + places.reach] = output.reach;
    features[at + places.lone] = output.isLone ? 1 : 0;
    features[at + places.invents] = output.invents ? 1 : 0;
    features[at + places.couldBeTypo] = output.couldBeTypo ? 1 : 0;
    features[at + places.tidies] = output.isTidying ? 1 : 0;
    features[at + places.plausible] = clip(this.context.logP(output.value) - this.subject.ownLogP, 4);
    features[at + places.margin] = this.context.margin(output.value);
    features[at + places.unseen] = output.value.count === 0 ? 1 : 0;
  }

  private addUnknown(share: number): void {
    const { places } = UNKNOWN;
    const at = cell.add(UNKNOWN);
    features[at + places.bias] = 1;
    features[at + places.against] = Math.max(0, -this.subject.groupFit);
    features[at + places.agrees] = Math.max(0, this.subject.groupFit);
    features[at + places.logShare] = Math.log(Math.max(MIN_UNKNOWN_SHARE, share));
    features[at + places.columnErrors] = this.dirtiness.errors;
    features[at + places.novelty] = this.lessons.kept.lexicon.profile.novelty;
  }
}
