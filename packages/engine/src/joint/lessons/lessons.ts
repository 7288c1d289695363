import type { LabelledRow } from '@emend/table';
import type { Claims } from '../claims/claims';
import type { Determinant } from '../context/determinant';
import { Poll } from '../context/poll';
import { Votes } from '../context/votes';
import type { ColumnWorkspace, Workspace } from '../workspace';
import { Blame } from './blame';
import { cellsIn, type Example } from './example';
import { addCounts, exchangeHearsay, type Hearsay, type Testimony, testimonyOf } from './hearsay';
import { RuleBook } from './rule-book';
import { tryRules } from './rule-trial';
import { findSourceTrust, type SourceTrust } from './source-trust';
import { TypoHabits } from './typo-habits';

/** What the labels teach about one column, short of the model's weights. */
export interface Lessons {
  /** What is known of the column whatever the labels, and so is kept from one round of labelling to the next. */
  readonly kept: ColumnWorkspace;
  /** By row. */
  readonly examples: ReadonlyMap<number, Example>;
  readonly hearsay: Hearsay;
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
/** Of the cells in rows that were picked for looking wrong. */
const LOW_ERROR_RATE = 0.015;

/** In logs. When the most suspicious rows turn out fine, the table is probably clean, and its oddities are real. */
const shortfallOfErrors = ({ examples, wrong }: Hearsay['counts']): number =>
  Math.max(0, Math.log((LOW_ERROR_RATE * examples + 0.5) / (4 * wrong + 0.5)));

function chooseDeterminants(found: readonly Determinant[], { cleanliness }: Hearsay) {
  const ranked = found
    .map((determinant) => {
      const weight = determinant.columns.reduce(
        (product, column) => product * (cleanliness.get(column) ?? 1),
        determinant.strength,
      );
      return { determinant, weight, say: weight * determinant.cover };
    })
    .sort((a, b) => b.say - a.say);
  return ranked.slice(0, DETERMINANTS_USED).filter(({ say }) => say > MIN_SAY * ranked[0].say);
}

/** `trust` is the column's, if it has any. A task that reads every column finds it by `lessonsAmong`. */
export function lessonsOf(own: Testimony, hearsay: Hearsay, trust: SourceTrust | undefined): Lessons {
  const { kept, claims } = own;
  const { lexicon, knownErrors } = kept;
  claims.record.elsewhere = hearsay.scores;
  const examples = new Map(own.examples.map((example) => [example.row, example]));
  const blame = new Blame(own.traits, hearsay.blame);
  const counts = addCounts(own.counts, hearsay.counts);
  const votes = new Votes({ lexicon, examples, blame, trust, knownErrors });
  return {
    kept,
    examples,
    hearsay,
    claims,
    blame,
    rules: new RuleBook(lexicon, claims.format, tryRules(kept.rules, own.examples, hearsay.rules)),
    typos: new TypoHabits(counts.typos),
    cleanTable: shortfallOfErrors(counts),
    trust,
    votes,
    polls: Array.from(
      chooseDeterminants(kept.determinants, hearsay),
      ({ determinant, weight }) => new Poll(determinant, weight, votes, kept.tallies),
    ),
  };
}

export function lessonsAmong({ lexicons }: Workspace, own: Testimony, hearsay: Hearsay): Lessons {
  const groupings = chooseDeterminants(own.kept.determinants, hearsay).map(
    ({ determinant }) => determinant.grouping,
  );
  return lessonsOf(own, hearsay, findSourceTrust(lexicons, own.kept, groupings, own.examples));
}

/** For every column, each from all the labels. */
export function drawLessons(workspace: Workspace, labels: readonly LabelledRow[]): Lessons[] {
  const byColumn = workspace.columns.map((kept) => testimonyOf(kept, cellsIn(labels, kept.column)));
  return exchangeHearsay(byColumn).map((hearsay, column) =>
    lessonsAmong(workspace, byColumn[column], hearsay),
  );
}
