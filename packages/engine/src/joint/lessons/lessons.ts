import type { LabelledRow } from '@emend/table';
import type { Determinant } from '../context/determinants';
import type { WeightedDeterminant } from '../context/row-context';
import { Votes } from '../context/votes';
import type { Lexicon } from '../values/lexicon';
import type { Workspace } from '../workspace';
import { Blame, poolStances, TraitRecord } from './blame';
import { type Example, exampleOf } from './example';
import { RuleBook } from './rule-book';
import { findSourceTrust, type SourceTrust } from './source-trust';

/** What the labels teach about one column, short of the model's weights. */
export interface Lessons {
  readonly column: number;
  readonly lexicon: Lexicon;
  /** By row. */
  readonly examples: ReadonlyMap<number, Example>;
  readonly blame: Blame;
  readonly rules: RuleBook;
  readonly determinants: readonly WeightedDeterminant[];
  readonly trust: SourceTrust | undefined;
  readonly votes: Votes;
  readonly knownErrors: Uint32Array | undefined;
}

const DETERMINANTS_USED = 3;
/** Of the best determinant's say. Less would change nothing, and cost as much. */
const MIN_SAY = 0.03;
/** A dirty column groups the wrong rows together, and rows that share one mistake tend to share others. */
const DIRT_EXPONENT = 6;

function cleanliness(examples: readonly Example[]): number {
  const inspected = examples.filter(({ verdict, isAccepted }) => verdict !== 'rejection' && !isAccepted);
  const wrong = inspected.filter(({ verdict }) => verdict === 'wrong');
  return (1 - wrong.length / (inspected.length + 2)) ** DIRT_EXPONENT;
}

function chooseDeterminants(found: readonly Determinant[], clean: readonly number[]): WeightedDeterminant[] {
  const say = ({ determinant, weight }: WeightedDeterminant) => weight * determinant.cover;
  const ranked = found
    .map((determinant) => ({
      determinant,
      weight: determinant.grouping.columns.reduce(
        (weight, column) => weight * clean[column],
        determinant.strength,
      ),
    }))
    .sort((a, b) => say(b) - say(a));
  return ranked.slice(0, DETERMINANTS_USED).filter((weighted) => say(weighted) > MIN_SAY * say(ranked[0]));
}

/** Returns a function, because a task that judges one column needs the lessons of no other. */
export function drawLessons(
  workspace: Workspace,
  labels: readonly LabelledRow[],
): (column: number) => Lessons {
  const { survey, lexicons } = workspace;
  const examplesByColumn = lexicons.map((lexicon, column) =>
    labels.flatMap(({ row, cells }) => exampleOf(lexicon, row, cells[column]) ?? []),
  );
  const records = examplesByColumn.map((examples) => new TraitRecord(examples));
  const pooled = poolStances(records);
  const clean = examplesByColumn.map(cleanliness);
  return (column) => {
    const [lexicon, labelled] = [lexicons[column], examplesByColumn[column]];
    const examples = new Map(labelled.map((example) => [example.row, example]));
    const blame = new Blame(records[column], pooled);
    const determinants = chooseDeterminants(survey.determinants[column], clean);
    const groupings = determinants.map(({ determinant }) => determinant.grouping);
    const trust = findSourceTrust(lexicons, column, groupings, labelled);
    const knownErrors = survey.knownErrors?.[column];
    const votes = new Votes({
      lexicon,
      examples,
      blame,
      trust,
      knownErrors,
      store: workspace.tallies[column],
    });
    const rules = new RuleBook(lexicon, workspace.rules[column], labelled);
    return { column, lexicon, examples, blame, rules, determinants, trust, votes, knownErrors };
  };
}
