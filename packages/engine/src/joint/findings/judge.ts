import type { Flag, LabelledRow, Proposal, Table } from '@emend/table';
import { correctedCell, knownErrorFlag, labelledWrongFlag } from '../../given-findings';
import { drawLessons } from '../lessons/lessons';
import { Explainer } from '../model/explain';
import { type Prediction, Predictor, predictCell } from '../model/predict';
import { type Survey, workspaceFor } from '../workspace';
import { describeSuspicion } from './flag-wording';
import { DETECTOR, RepairWriter } from './repair-wording';

export interface Stretch {
  readonly survey: Survey;
  readonly labels: readonly LabelledRow[];
  readonly column: number;
  readonly weights: Float64Array;
  /** Rows whose label `labels` leaves out for being doubtful, but which stands. */
  readonly doubted: readonly number[];
  readonly start: number;
  readonly end: number;
}

export interface StretchFindings {
  readonly flags: Flag[];
  readonly proposals: Proposal[];
  /** The cells expected to be wrong even if every proposal is accepted. */
  errorsLeft: number;
}

/** A little under a half, as F1 is best served by acting on anything likelier than half the F1 reached. */
const MIN_ERROR = 0.45;
const MIN_CONFIDENCE = 0.4;
/** Doubtful proposals get a pattern of their own, so that the sure ones can be accepted at a glance. */
const SURE = 0.8;
const FLAG_FACTORS = [DETECTOR];

type Finding = { flag: Omit<Flag, 'row'>; proposal?: Omit<Proposal, 'row'> };

/** Flags and repairs a stretch of one column. */
export function judgeStretch(
  table: Table,
  { survey, labels, column, weights, doubted, start, end }: Stretch,
): StretchFindings {
  const lessons = drawLessons(workspaceFor(table, survey), labels)(column);
  const predictor = new Predictor(new Explainer(lessons), weights);
  const writer = new RepairWriter(table, lessons);

  function word(row: number, prediction: Prediction, rejected?: string): Finding {
    const { cell, error, repair, confidence } = prediction;
    if (!repair || confidence <= MIN_CONFIDENCE || repair.text === rejected) {
      return {
        flag: {
          confidence: error,
          reason: describeSuspicion(table, lessons, cell, weights),
          factors: FLAG_FACTORS,
        },
      };
    }
    const wording = writer.describe(row, prediction, repair);
    const pattern = confidence < SURE ? `${wording.pattern} (less sure)` : wording.pattern;
    return {
      flag: { confidence: error, reason: wording.reason, factors: FLAG_FACTORS },
      proposal: { ...wording, pattern, after: repair.text, confidence },
    };
  }

  const findings: StretchFindings = { flags: [], proposals: [], errorsLeft: 0 };
  const worded = new WeakMap<Prediction, Finding>();
  for (let row = start; row < end; row++) {
    const example = lessons.examples.get(row);
    if (example?.verdict === 'right' || doubted.includes(row)) continue;
    if (example?.truth) {
      findings.flags.push(labelledWrongFlag(row));
      findings.proposals.push(correctedCell(row, example.truth.text));
      continue;
    }
    const isLabelledWrong = example?.verdict === 'wrong';
    const prediction = isLabelledWrong
      ? predictCell(predictor.explainer.explain(row), weights, true)
      : predictor.predict(row);
    if (prediction.error <= MIN_ERROR) {
      findings.errorsLeft += prediction.error;
      continue;
    }
    const finding = worded.get(prediction) ?? word(row, prediction, example?.rejected);
    worded.set(prediction, finding);
    const { flag, proposal } = finding;
    findings.flags.push(
      isLabelledWrong ? labelledWrongFlag(row) : lessons.knownErrors ? knownErrorFlag(row) : { row, ...flag },
    );
    if (proposal) findings.proposals.push({ row, ...proposal });
    findings.errorsLeft += proposal ? 1 - proposal.confidence : prediction.error;
  }
  return findings;
}
