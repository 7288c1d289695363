import { hasBit } from '@emend/table/bit-set';
import { CODE_LENGTH, MIN_SPELLING_LENGTH } from '@emend/text';
import { keepsMeaning } from '../../types/keeps-meaning';
import type { Lessons } from '../lessons/lessons';
import type { Value } from '../values/value';
import type { Explanation } from './explained-cell';
import type { Observation } from './likelihood';

// The weights say which cells are wrong *if* the table has a kind of error at all. Most tables have few kinds: their
// blanks are meant, and their tendencies have true exceptions. So each explanation's probability is scaled by its
// backing, the chance that its kind occurs here. However many cells look alike, only a label can raise that.

/** Each with its backing before any label. */
const CHANGES = {
  /** A blank gets a value; and one that another column accounts for. */
  fill: 0.1,
  fillExpected: 0.01,
  erase: 0.05,
  /** A value that could well be right gives way to another: a word, a code or a date; and an amount. */
  swap: 0.15,
  amount: 0.05,
  /** A value that is nothing in itself is a typo; or it is just out of place. */
  typo: 0.3,
  junk: 0.35,
  /** It is wrong, with no candidate. */
  flag: 0.6,
};
type Change = keyof typeof CHANGES;
const KINDS = Object.keys(CHANGES) as Change[];

/** The backing of what the table itself all but proves. */
const PROVEN = { byExactGroup: 0.7, byEquation: 0.85, byRule: 0.95, oneOffTypo: 0.97, likelyTypo: 0.75 };
/** A dependency is near exact from this lift, and a group is of one mind when this share of so many rows agree. */
const EXACT = { lift: 0.975, rows: 8, share: 0.95 };
/** A near miss of the group's value needs less, and typos themselves lower the lift. */
const EXACT_FOR_TYPO = { lift: 0.8, rows: 4, share: 0.8 };
const FORESEEN = { probability: 0.7, times: 4 };
const COMMONER = 10;
/** An explanation this unlikely only counts towards the errors left, and is backed as the table is dirty. */
const FAINT = 0.02;
const FAINT_BACKING = 0.1;
/** In nats: what one labelled error of a kind says for that kind in its own column, and in the others. */
const EVIDENCE = { column: 2.5, table: 0.6 };
const USUAL_FORM_SHARE = 0.02;

/** What a column's labels, and the table's, leave in doubt. */
export interface Unbacked {
  /** By place in `KINDS`: from 1, where no label has shown that kind of change, down to 0. */
  readonly doubts: Float64Array;
  /** Whether the labels have borne out the column's guesses so often that one may be sure. */
  readonly guessesWell: boolean;
}
export const NO_LABELS: Unbacked = { doubts: new Float64Array(KINDS.length).fill(1), guessesWell: false };
const FLAG = KINDS.indexOf('flag');

const withoutDigits = (text: string) => text.replace(/\d+/g, '0');

function changeOf({ kept, claims }: Lessons, row: number, value: Value, { candidate }: Explanation): Change {
  const { lexicon, knowledge } = kept;
  if (value.isNull) return kept.facts.isBlankExpected(row) ? 'fillExpected' : 'fill';
  if (!candidate) return 'flag';
  if (candidate.isNull) return 'erase';
  if (knowledge.isValid(value)) return claims.format?.scale === 'number' ? 'amount' : 'swap';
  // Edit distance means nothing between numbers, even those within a name.
  if (withoutDigits(value.text) === withoutDigits(candidate.text)) return 'amount';
  const isUsual = !knowledge.isStrict && value.formCount > USUAL_FORM_SHARE * lexicon.codes.length;
  if (!value.resemblanceTo(candidate).typo) return isUsual ? 'swap' : 'junk';
  const isCode =
    value.text.length <= CODE_LENGTH || (/\d/.test(value.text) && value.shape === candidate.shape);
  return (isUsual && isCode) || knowledge.isOtherWord(value.text, candidate.text) ? 'swap' : 'typo';
}

/** Whether a dependency that nearly always holds puts the row in a group whose other rows all have the candidate. */
export function isExactlyDetermined(
  { polls }: Lessons,
  row: number,
  candidate: Value,
  bar: typeof EXACT,
): boolean {
  return polls.some(({ determinant }) => {
    const { groups, counts, blanks } = determinant.grouping;
    const others = counts[groups[row]] - 1;
    if (determinant.lift < bar.lift || others < bar.rows || hasBit(blanks, groups[row])) return false;
    return determinant.headCounts(groups[row]).weightOf(candidate) >= bar.share * others;
  });
}

function priorOf(
  lessons: Lessons,
  change: Change,
  row: number,
  value: Value,
  { block, candidate }: Explanation,
) {
  if (!candidate || change === 'fillExpected' || change === 'erase') return CHANGES[change];
  if (block.kind === 'computed') return PROVEN.byEquation;
  const isExact = isExactlyDetermined(lessons, row, candidate, change === 'typo' ? EXACT_FOR_TYPO : EXACT);
  if (change !== 'typo') return isExact ? PROVEN.byExactGroup : CHANGES[change];
  if (isExact) return value.count <= 2 ? PROVEN.oneOffTypo : PROVEN.byExactGroup;
  const { lexicon, knowledge } = lessons.kept;
  const isMangled = value.formCount < USUAL_FORM_SHARE * lexicon.codes.length && !/\d/.test(candidate.text);
  // A name that is a letter away from another may be a name too. What the dictionary has is plainly the one meant.
  const isPlain = isMangled || knowledge.isOtherWord(candidate.text, value.text);
  const isLong = candidate.text.length >= MIN_SPELLING_LENGTH;
  return isPlain && isLong && candidate.count >= COMMONER * value.count ? PROVEN.likelyTypo : CHANGES.typo;
}

/** From 0 to 1: the chance that the table has errors of the kind that an explanation tells of. */
export function backingOf(
  lessons: Lessons,
  unbacked: Unbacked,
  row: number,
  explanation: Explanation,
): number {
  const { output, candidate, probability } = explanation;
  if (output) return output.backing;
  if (probability < FAINT) return 1 - (1 - FAINT_BACKING) * unbacked.doubts[FLAG];
  const { kept, blame } = lessons;
  const value = kept.lexicon.inRow(row);
  const change = changeOf(lessons, row, value, explanation);
  // What someone wrote as right is no typo of what they replaced.
  if (change === 'typo' && candidate && blame.timesRight(value) > 0 && blame.timesWrong(candidate) > 0)
    return 0;
  const prior = kept.facts.brokenRule(row)
    ? PROVEN.byRule
    : priorOf(lessons, change, row, value, explanation);
  return 1 - (1 - prior) * unbacked.doubts[KINDS.indexOf(change)];
}

/** A column's labelled cells, and the weights that they have led to. */
export interface Observed {
  readonly lessons: Lessons;
  readonly observations: readonly Observation[];
  readonly weights: Float64Array;
}

/** Shares each labelled error among the kinds that account for it. One that only needed tidying backs none. */
export function countChanges({ lessons, observations, weights }: Observed): number[] {
  const counts = KINDS.map(() => 0);
  for (const { cell, ifRight, ifExplained, weight, example } of observations) {
    const { row, value, truth } = example;
    if (ifRight > 0 || (truth && keepsMeaning(lessons.claims.format, value.text, truth.text))) continue;
    cell.weigh(weights);
    const shares = cell.explanations.map(({ probability }, at) => probability * ifExplained[at]);
    const total = shares.reduce((sum, share) => sum + share, 0);
    const add = (change: Change, share: number) => {
      counts[KINDS.indexOf(change)] += (weight * share) / total;
    };
    cell.explanations.forEach((explanation, at) => {
      if (shares[at] === 0 || (explanation.output && !value.isNull)) return;
      const change = changeOf(lessons, row, value, explanation);
      add(change, shares[at]);
      if (change !== 'flag' && !value.isNull) add('flag', shares[at]);
    });
  }
  return counts;
}

/** Whether it has foreseen several of the column's unrelated corrections, and been sure of no wrong value. */
function guessesWell(observations: readonly Observation[], weights: Float64Array): boolean {
  let hits = 0;
  for (const {
    cell,
    example: { value, truth, isAccepted },
  } of observations) {
    cell.weigh(weights);
    const sure = cell.explanations.find(({ probability }) => probability > FORESEEN.probability)?.candidate;
    if (!sure || !truth || isAccepted) continue;
    if (!sure.is(truth)) return false;
    if (!value.resemblanceTo(truth).typo) hits++;
  }
  return hits >= FORESEEN.times;
}

/** For each column, what the others' changes count for, by kind. */
export function changesElsewhere(byColumn: readonly (readonly number[])[]): number[][] {
  // Many errors in one column say no more of the others than a few do.
  const says = byColumn.map((counts) => counts.map((count) => Math.min(2, count)));
  const totals = KINDS.map((_, kind) => says.reduce((sum, own) => sum + own[kind], 0));
  return says.map((own) => totals.map((total, kind) => total - own[kind]));
}

export const weighUnbacked = (
  { observations, weights }: Observed,
  own: readonly number[],
  elsewhere: readonly number[],
): Unbacked => ({
  doubts: Float64Array.from(own, (count, kind) =>
    Math.exp(-EVIDENCE.column * count - EVIDENCE.table * elsewhere[kind]),
  ),
  guessesWell: guessesWell(observations, weights),
});
