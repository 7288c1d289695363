import type { Doubt, LabelledRow, Table } from '@emend/table';
import { byRow } from '@emend/table';
import { quote } from '@emend/text';
import { type CellInRow, cellsIn, type Example } from '../lessons/example';
import type { Hearsay } from '../lessons/hearsay';
import type { SourceTrust } from '../lessons/source-trust';
import type { Unbacked } from '../model/backing';
import type { Dirtiness } from '../model/dirtiness';
import { chanceOverlooked, learn } from '../model/learn';
import type { Predictor } from '../model/predictor';
import type { Survey } from '../survey';
import { workspaceFor } from '../workspace';
import { Wording } from './wording';

/** All that the labels teach about one column, as plain data. */
export interface ColumnModel {
  /** The labels that it learned from: those given, but for the overlooked. */
  readonly cells: readonly CellInRow[];
  /** Rows that were labelled right, and look wrong. Their labels stand. */
  readonly overlooked: readonly number[];
  readonly doubts: readonly Doubt[];
  readonly hearsay: Hearsay;
  readonly trust: Omit<SourceTrust, 'sources'> | undefined;
  readonly dirtiness: Dirtiness;
  readonly weights: Float64Array;
  readonly unbacked: Unbacked;
}

/** Under even odds, because learning from a false label costs more than setting aside a true one. */
const MIN_ODDS_OVERLOOKED = 0.4;
/** Of a value that a correction is a typo of. No higher, since the model has already bent towards that correction. */
const SURE = 0.5;

/** The rows labelled right that, given all the other labels, may well have been overlooked. */
function findOverlooked(predictor: Predictor): number[] {
  const { lessons } = predictor.explainer;
  const chance = chanceOverlooked(lessons);
  if (chance === 0 || lessons.kept.knownErrors) return [];
  return [...lessons.examples.values()].flatMap(({ row, verdict }) => {
    const error = verdict === 'right' ? predictor.predictAfresh(row, undefined).error : 0;
    return chance * error > MIN_ODDS_OVERLOOKED * (1 - error) ? row : [];
  });
}

function doubtCorrection(
  predictor: Predictor,
  { row, truth, verdict, isAccepted }: Example,
): Doubt | undefined {
  if (verdict !== 'wrong' || isAccepted || truth?.count !== 0) return undefined;
  const prediction = predictor.predictAfresh(row, true);
  if (prediction.repair === undefined || prediction.confidence < SURE) return undefined;
  const repair = predictor.explainer.lessons.kept.lexicon.of(prediction.repair);
  if (repair.count < 2) return undefined;
  if (truth.resemblanceTo(repair).typo?.onlyDigits !== false) return undefined;
  return {
    row,
    reason: `Corrected to ${quote(truth.text)}, which no other row has. Did you mean ${quote(repair.text)}?`,
  };
}

function findDoubts(table: Table, predictor: Predictor, overlooked: readonly number[]): Doubt[] {
  const wording = new Wording(table, predictor);
  const missed = overlooked.map((row) => {
    const { flag, proposal } = wording.of(row, predictor.predictAfresh(row, undefined));
    const lead = proposal
      ? `Labelled right, but may be ${quote(proposal.after)}`
      : 'Labelled right, but looks wrong';
    return { row, reason: `${lead}. ${flag.reason}` };
  });
  const mistyped = [...predictor.explainer.lessons.examples.values()].flatMap(
    (example) => doubtCorrection(predictor, example) ?? [],
  );
  return [...missed, ...mistyped].sort(byRow);
}

/** People err. Labels that the others contradict are set aside and pointed out, and the model learns from the rest. */
export async function fitModel(
  table: Table,
  input: { survey: Survey; dirtiness: readonly Dirtiness[]; labels: readonly LabelledRow[] },
): Promise<ColumnModel[]> {
  const workspace = await workspaceFor(table, input.survey);
  const first = learn(workspace, input.labels, input.dirtiness);
  const overlooked = first.map(findOverlooked);
  const labels = input.labels.map((label) => ({
    ...label,
    cells: label.cells.map((cell, column) =>
      overlooked[column].includes(label.row) ? ({ kind: 'unsure' } as const) : cell,
    ),
  }));
  const predictors = overlooked.some(({ length }) => length > 0)
    ? learn(workspace, labels, input.dirtiness)
    : first;
  return predictors.map((predictor, column) => {
    const { hearsay, trust } = predictor.explainer.lessons;
    return {
      cells: cellsIn(labels, column),
      overlooked: overlooked[column],
      doubts: findDoubts(table, predictor, overlooked[column]),
      hearsay,
      trust: trust && { column: trust.column, merits: trust.merits },
      dirtiness: input.dirtiness[column],
      weights: predictor.weights,
      unbacked: predictor.unbacked,
    };
  });
}
