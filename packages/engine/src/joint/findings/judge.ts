import { type ColumnFindings, FindingsBuilder, type SentFindings, type Table } from '@emend/table';
import { correctedCell, knownErrorFlag, labelledWrongFlag } from '../../findings/given-findings';
import { isWide } from '../../width';
import { testimonyOf } from '../lessons/hearsay';
import { lessonsOf } from '../lessons/lessons';
import { Explainer } from '../model/explainer';
import { Predictor } from '../model/predictor';
import type { ColumnSurvey } from '../survey';
import { closeColumn, openColumn } from '../workspace';
import type { ColumnModel } from './fit-model';
import { DissentLog, type Dissents } from './reconcile';
import { Screen } from './screen';
import { MIN_ERROR, Wording } from './wording';

export interface Stretch {
  readonly survey: ColumnSurvey;
  readonly model: ColumnModel;
  /** Places among the rows, sorted by value if the profile has them so. */
  readonly start: number;
  readonly end: number;
}

export interface StretchFindings extends SentFindings {
  /** The cells expected to be wrong even if every proposal is accepted. */
  readonly errorsLeft: number;
  readonly dissents: readonly Dissents[];
  readonly format: ColumnFindings['format'];
}

/** Primes: room for the predictions that the cells with one value share. */
const SLOTS = { few: 4093, many: 32_749 };

/** Flags and repairs a stretch of one column. It goes value by value, so that what is known of each is still at hand. */
export async function judgeStretch(
  table: Table,
  { survey, model, start, end }: Stretch,
): Promise<StretchFindings> {
  const { cells, hearsay, trust, dirtiness, weights, unbacked, overlooked } = model;
  const sources = trust && {
    column: trust.column,
    sources: table.columns[trust.column].codes,
    merits: trust.merits,
  };
  const lessons = lessonsOf(testimonyOf(await openColumn(table, survey), cells), hearsay, sources);
  const predictor = new Predictor(
    new Explainer(lessons, dirtiness),
    weights,
    unbacked,
    end - start < SLOTS.few ? SLOTS.few : SLOTS.many,
  );
  const wording = new Wording(table, predictor);
  const screen = Screen.for(predictor);
  const found = new FindingsBuilder();
  const dissents = new DissentLog();
  let errorsLeft = 0;
  const { lexicon } = lessons.kept;
  const rows = lexicon.profile.byValue?.rows;
  lexicon.givesSlots = false;
  for (let place = start; place < end; place++) {
    const row = rows ? rows[place] : place;
    const errorIfPassed = screen ? screen.pass(row) : -1;
    if (errorIfPassed >= 0) {
      errorsLeft += errorIfPassed;
      continue;
    }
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
      dissents.add(row, prediction.dissent);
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
  lexicon.givesSlots = true;
  // What judging leaves behind is megabytes a column.
  if (isWide(table)) closeColumn(table, survey.column);
  const format = { type: lessons.kept.knowledge.type, example: lessons.claims.format?.example ?? '' };
  return { ...found.build(), errorsLeft, dissents: dissents.pack(), format };
}
