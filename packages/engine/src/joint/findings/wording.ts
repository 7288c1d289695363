import type { Flag, Proposal, Table } from '@emend/table';
import type { Prediction, Predictor } from '../model/predictor';
import { describeSuspicion } from './flag-wording';
import { DETECTOR, RepairWriter } from './repair-wording';

export interface Finding {
  readonly flag: Omit<Flag, 'row'>;
  readonly proposal?: Omit<Proposal, 'row'>;
}

/** A little under a half, since F1 is best served by acting on whatever is likelier than half the F1 reached. */
export const MIN_ERROR = 0.45;
const MIN_CONFIDENCE = 0.43;
/** Doubtful proposals get a pattern of their own, so that the sure ones can be accepted at a glance. */
const SURE = 0.8;
const FLAG_FACTORS = [DETECTOR];

/** Turns the predictions for a column's wrong cells into flags and proposals. */
export class Wording {
  private readonly repairs: RepairWriter;
  /** For the latest value only, since cells come value by value. */
  private readonly worded = new Map<Prediction, Finding>();
  private code = -1;

  constructor(
    private readonly table: Table,
    private readonly predictor: Predictor,
  ) {
    this.repairs = new RepairWriter(table, predictor.explainer);
  }

  of(row: number, prediction: Prediction): Finding {
    const code = this.predictor.explainer.lessons.kept.lexicon.codes[row];
    if (code !== this.code) this.worded.clear();
    this.code = code;
    const finding = this.worded.get(prediction) ?? this.word(row, prediction);
    this.worded.set(prediction, finding);
    return finding;
  }

  private word(row: number, { error, repair, confidence }: Prediction): Finding {
    const { explainer, weights } = this.predictor;
    const cell = explainer.explain(row);
    cell.weigh(weights);
    const flag = (reason: string) => ({ confidence: error, reason, factors: FLAG_FACTORS });
    if (!repair || confidence <= MIN_CONFIDENCE) {
      return { flag: flag(describeSuspicion(this.table, this.predictor, row, cell)) };
    }
    const { reason, pattern, factors, groupColumns } = this.repairs.describe(row, cell, repair);
    return {
      flag: flag(reason),
      proposal: {
        after: repair.text,
        confidence,
        reason,
        pattern: confidence < SURE ? `${pattern} (less sure)` : pattern,
        factors,
        groupColumns,
      },
    };
  }
}
