import {
  type ColumnFindings,
  FindingsBuilder,
  type LabelledRow,
  type SentFindings,
  type Table,
} from '@emend/table';
import { correctedCell, knownErrorFlag, labelledWrongFlag } from '../../findings/given-findings';
import { keptLessons } from '../lessons/lessons';
import type { Unbacked } from '../model/backing';
import type { Dirtiness } from '../model/dirtiness';
import { Explainer } from '../model/explainer';
import { Predictor } from '../model/predictor';
import type { Survey } from '../survey';
import { workspaceFor } from '../workspace';
import type { Dissent } from './reconcile';
import { MIN_ERROR, Wording } from './wording';

export interface Stretch {
  readonly survey: Survey;
  readonly labels: readonly LabelledRow[];
  readonly column: number;
  readonly dirtiness: Dirtiness;
  readonly weights: Float64Array;
  readonly unbacked: Unbacked;
  /** Rows that were labelled right. `labels` leaves that out as doubtful, but it stands. */
  readonly overlooked: readonly number[];
  /** Places among the rows sorted by value, as the profile has them. */
  readonly start: number;
  readonly end: number;
}

export interface StretchFindings extends SentFindings {
  /** The cells expected to be wrong even if every proposal is accepted. */
  readonly errorsLeft: number;
  readonly dissents: readonly Dissent[];
  readonly format: ColumnFindings['format'];
}

/** A prime: room for the predictions that the cells with one value share. */
const SLOTS = 32_749;

/** Flags and repairs a stretch of one column. It goes value by value, so that what is known of each is still at hand. */
export async function judgeStretch(
  table: Table,
  { survey, labels, column, dirtiness, weights, unbacked, overlooked, start, end }: Stretch,
): Promise<StretchFindings> {
  const lessons = keptLessons(await workspaceFor(table, survey), labels)(column);
  const predictor = new Predictor(new Explainer(lessons, dirtiness), weights, unbacked, SLOTS);
  const wording = new Wording(table, predictor);
  const found = new FindingsBuilder();
  const dissents: Dissent[] = [];
  let errorsLeft = 0;
  const { rows } = lessons.kept.lexicon.profile;
  for (let place = start; place < end; place++) {
    const row = rows[place];
    const example = lessons.examples.get(row);
    if (example?.truth) {
      if (example.verdict === 'right') continue;
      found.flag(row, labelledWrongFlag(row));
      found.propose(row, correctedCell(row, example.truth.text));
      continue;
    }
    const isLabelledWrong = example?.verdict === 'wrong';
    const prediction = isLabelledWrong ? predictor.predictAfresh(row, true) : predictor.predict(row);
    if (prediction.dissent && !isLabelledWrong && !lessons.kept.knownErrors)
      dissents.push({ row, ...prediction.dissent });
    if (prediction.error <= MIN_ERROR || overlooked.includes(row)) {
      errorsLeft += prediction.error;
      continue;
    }
    const { flag, proposal } = wording.of(row, prediction);
    if (isLabelledWrong) found.flag(row, labelledWrongFlag(row));
    else found.flag(row, lessons.kept.knownErrors ? knownErrorFlag(row) : flag);
    if (proposal) found.propose(row, proposal);
    errorsLeft += proposal ? 1 - proposal.confidence : prediction.error;
  }
  const format = { type: lessons.kept.knowledge.type, example: lessons.claims.format?.example ?? '' };
  return { ...found.build(), errorsLeft, dissents, format };
}
