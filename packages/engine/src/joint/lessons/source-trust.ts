import { hasBit } from '@emend/table/bit-set';
import type { Grouping } from '../context/grouping';
import type { Lexicon } from '../values/lexicon';
import type { Example } from './example';

/** A column that says where each row came from, and how far each source has proved right. */
export interface SourceTrust {
  readonly column: number;
  /** For each row, its source. */
  readonly sources: Uint32Array;
  /** For each source, the log-odds that it is right, against the average source. */
  readonly merits: Float64Array;
}

/** Rows of one group, each graded against the value that a label gave for that group. */
type GradedGroup = { row: number; isRight: boolean }[];

const MAX_GRADED_PER_GROUP = 100;
/** Where nearly all rows are right, there is nothing for sources to explain. */
const MAX_ACCURACY = 0.95;
const MAX_SOURCES = 1000;
const MIN_ROWS_PER_SOURCE = 5;
/** In nats. */
const MIN_GAIN = 10;
/** The weight, in rows, of the belief that a source or a group is average. */
const PRIOR_ROWS = 2;

/** Far less, once a column is known to name sources: one that has never been wrong may be the authority. */
const MERIT_PRIOR_ROWS = 0.3;

function gradeGroups(
  { codes, profile }: Lexicon,
  grouping: Grouping,
  examples: readonly Example[],
): GradedGroup[] {
  const graded = new Map<number, GradedGroup>();
  for (const { row: labelledRow, truth, isAccepted } of examples) {
    const group = grouping.groups[labelledRow];
    // An accepted repair came from these very votes, so it cannot grade them.
    if (!truth || isAccepted || graded.has(group) || hasBit(grouping.blanks, group)) continue;
    const start = grouping.starts[group];
    const grades: GradedGroup = [];
    for (const row of grouping.rows.subarray(
      start,
      start + Math.min(grouping.counts[group], MAX_GRADED_PER_GROUP),
    )) {
      if (!hasBit(profile.nulls, codes[row])) grades.push({ row, isRight: codes[row] === truth.code });
    }
    graded.set(group, grades);
  }
  return [...graded.values()];
}

const countRight = (grades: GradedGroup) => grades.reduce((sum, { isRight }) => sum + Number(isRight), 0);

/** Predicts each group's grades from its own rate and the sources' record in earlier groups, and scores that. */
function trySource({ codes: sources, texts }: Lexicon, groups: readonly GradedGroup[], accuracy: number) {
  const right = new Float64Array(texts.length);
  const wrong = new Float64Array(texts.length);
  const lastGroup = new Int32Array(texts.length).fill(-1);
  let gain = 0;
  let repeats = 0;
  groups.forEach((grades, group) => {
    const rate = (countRight(grades) + PRIOR_ROWS * accuracy) / (grades.length + PRIOR_ROWS);
    for (const { row, isRight } of grades) {
      const forRight = right[sources[row]] / accuracy + PRIOR_ROWS;
      const forWrong = wrong[sources[row]] / (1 - accuracy) + PRIOR_ROWS;
      gain += Math.log((isRight ? forRight : forWrong) / (rate * forRight + (1 - rate) * forWrong));
    }
    for (const { row, isRight } of grades) {
      (isRight ? right : wrong)[sources[row]]++;
      if (lastGroup[sources[row]] === group) repeats++;
      lastGroup[sources[row]] = group;
    }
  });
  const merits = right.map((count, source) =>
    Math.log((count / accuracy + MERIT_PRIOR_ROWS) / (wrong[source] / (1 - accuracy) + MERIT_PRIOR_ROWS)),
  );
  return { sources, merits, gain, repeats };
}

/**
 * Truth discovery from a few labels. A labelled row tells which other rows of its group are right; the column that
 * best predicts those grades, if any does, names the rows' sources.
 */
export function findSourceTrust(
  lexicons: ReadonlyMap<number, Lexicon>,
  { column, lexicon: own }: { column: number; lexicon: Lexicon },
  groupings: readonly Grouping[],
  examples: readonly Example[],
): SourceTrust | undefined {
  if (groupings.length === 0 || examples.filter(({ verdict }) => verdict === 'wrong').length < 2)
    return undefined;
  const groups = gradeGroups(own, groupings[0], examples);
  const gradedCount = groups.reduce((sum, grades) => sum + grades.length, 0);
  const accuracy = (groups.reduce((sum, grades) => sum + countRight(grades), 0) + 1) / (gradedCount + 2);
  if (accuracy >= MAX_ACCURACY) return undefined;

  const maxSources = Math.min(MAX_SOURCES, own.codes.length / MIN_ROWS_PER_SOURCE);
  let best: SourceTrust | undefined;
  let bestGain = MIN_GAIN;
  for (const [other, lexicon] of lexicons) {
    if (other === column || lexicon.texts.length < 2 || lexicon.texts.length > maxSources) continue;
    if (groupings.some(({ columns }) => columns.includes(other))) continue;
    const { sources, merits, gain, repeats } = trySource(lexicon, groups, accuracy);
    // A source speaks once of each thing. A column that repeats within groups only marks copied rows.
    if (gain <= bestGain || 2 * repeats >= gradedCount) continue;
    best = { column: other, sources, merits };
    bestGain = gain;
  }
  return best;
}
