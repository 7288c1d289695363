import type { LabelledRow } from '@emend/table';
import { Claims } from '../claims/claims';
import { TrackRecord } from '../claims/track-record';
import type { Determinant } from '../context/determinants';
import { Poll } from '../context/poll';
import { Votes } from '../context/votes';
import type { ColumnWorkspace, Workspace } from '../workspace';
import { assignBlame, type Blame } from './blame';
import { type Example, exampleOf } from './example';
import { RuleBook } from './rule-book';
import { portableRules, tryRules } from './rule-trial';
import { findSourceTrust, type SourceTrust } from './source-trust';
import { TypoHabits } from './typo-habits';

/** What the labels teach about one column, short of the model's weights. */
export interface Lessons {
  /** What is known of the column whatever the labels, and so is kept from one round of labelling to the next. */
  readonly kept: ColumnWorkspace;
  /** By row. */
  readonly examples: ReadonlyMap<number, Example>;
  readonly claims: Claims;
  readonly blame: Blame;
  readonly rules: RuleBook;
  readonly typos: TypoHabits;
  /** From 0 up: see `shortfallOfErrors`. */
  readonly cleanTable: number;
  readonly trust: SourceTrust | undefined;
  readonly votes: Votes;
  /** One for each determinant in use, best first. */
  readonly polls: readonly Poll[];
}

const DETERMINANTS_USED = 4;
/** Of the best determinant's say. Less would change nothing, and cost as much. */
const MIN_SAY = 0.01;
/** A dirty column groups the wrong rows together, and rows that share one mistake tend to share others. */
const DIRT_EXPONENT = 6;

function cleanliness(examples: readonly Example[]): number {
  const inspected = examples.filter(({ verdict, isAccepted }) => verdict !== 'rejection' && !isAccepted);
  const wrong = inspected.filter(({ verdict }) => verdict === 'wrong');
  return (1 - wrong.length / (inspected.length + 2)) ** DIRT_EXPONENT;
}

/** Of the cells in rows that were picked for looking wrong. */
const LOW_ERROR_RATE = 0.015;

/** In logs. When the most suspicious rows turn out fine, the table is probably clean, and its oddities are real. */
function shortfallOfErrors(examples: readonly Example[]): number {
  const wrong = examples.filter(({ verdict }) => verdict === 'wrong');
  return Math.max(0, Math.log((LOW_ERROR_RATE * examples.length + 0.5) / (4 * wrong.length + 0.5)));
}

function chooseDeterminants(found: readonly Determinant[], clean: readonly number[]) {
  const ranked = found
    .map((determinant) => {
      const weight = determinant.grouping.columns.reduce(
        (product, column) => product * clean[column],
        determinant.strength,
      );
      return { determinant, weight, say: weight * determinant.cover };
    })
    .sort((a, b) => b.say - a.say);
  return ranked.slice(0, DETERMINANTS_USED).filter(({ say }) => say > MIN_SAY * ranked[0].say);
}

/** Returns a function of the column, because a task that judges one column needs the lessons of no other. */
export function drawLessons(
  { columns }: Workspace,
  labels: readonly LabelledRow[],
): (column: number) => Lessons {
  const lexicons = columns.map(({ lexicon }) => lexicon);
  const byColumn = lexicons.map((lexicon, column) =>
    labels
      .map(({ row, cells }) => exampleOf(lexicon, row, cells[column]))
      .filter((example) => example !== undefined),
  );
  const record = new TrackRecord();
  const claims = byColumn.map((labelled, column) => new Claims(columns[column], labelled, record));
  const blames = assignBlame(byColumn);
  const typos = new TypoHabits(byColumn.flat());
  const portable = byColumn.map((labelled, column) => portableRules(columns[column].rules, labelled));
  const cleanTable = shortfallOfErrors(byColumn.flat());
  const clean = byColumn.map(cleanliness);
  return (column) => {
    const [kept, labelled, blame] = [columns[column], byColumn[column], blames[column]];
    const { lexicon, knownErrors } = kept;
    const examples = new Map(labelled.map((example) => [example.row, example]));
    const chosen = chooseDeterminants(kept.determinants, clean);
    const trust = findSourceTrust(
      lexicons,
      column,
      chosen.map(({ determinant }) => determinant.grouping),
      labelled,
    );
    const votes = new Votes({ lexicon, examples, blame, trust, knownErrors });
    const polls = Array.from(
      chosen,
      ({ determinant, weight }) => new Poll(determinant, weight, votes, kept.tallies),
    );
    return {
      kept,
      examples,
      claims: claims[column],
      blame,
      rules: new RuleBook(
        lexicon,
        claims[column].format,
        tryRules(kept.rules, labelled, portable.filter((_, other) => other !== column).flat()),
      ),
      typos,
      cleanTable,
      trust,
      votes,
      polls,
    };
  };
}

const latestLessons = new WeakMap<Workspace, { key: string; lessonsFor: ReturnType<typeof drawLessons> }>();

/** Drawing lessons reads every column's labels. For each column in turn, that would be quadratic in the width. */
export function keptLessons(workspace: Workspace, labels: readonly LabelledRow[]) {
  const key = JSON.stringify(labels);
  const latest = latestLessons.get(workspace);
  if (latest?.key === key) return latest.lessonsFor;
  const lessonsFor = drawLessons(workspace, labels);
  latestLessons.set(workspace, { key, lessonsFor });
  return lessonsFor;
}
