import { columnTitle, type Flag, type Proposal, SURE, type Table } from '@emend/table';
import { keepsMeaning } from '../../types/keeps-meaning';
import { CLAIM_KINDS, type Claim } from '../claims/claim';
import type { ExplainedCell } from '../model/explained-cell';
import { statedConfidence } from '../model/guesses';
import type { Prediction, Predictor } from '../model/predictor';
import { describeClaim } from './claim-wording';
import { describeSuspicion } from './flag-wording';
import { DETECTOR, type RepairWording, RepairWriter } from './repair-wording';

export interface Finding {
  readonly flag: Omit<Flag, 'row'>;
  readonly proposal?: Omit<Proposal, 'row'>;
}

/** A little under a half, since F1 is best served by acting on whatever is likelier than half the F1 reached. */
export const MIN_ERROR = 0.45;
const MIN_CONFIDENCE = 0.43;
const MAX_WORDED = 64;
const FLAG_FACTORS = [DETECTOR];

/** Turns the predictions for a column's wrong cells into flags and proposals. */
export class Wording {
  private readonly repairs: RepairWriter;
  /** For the latest values only, since cells come value by value. */
  private readonly worded = new Map<Prediction, Finding>();
  private code = -1;
  private readonly title: string;

  constructor(
    private readonly table: Table,
    private readonly predictor: Predictor,
  ) {
    this.title = columnTitle(table.header, predictor.explainer.lessons.kept.column);
    this.repairs = new RepairWriter(table, predictor.explainer);
  }

  of(row: number, prediction: Prediction): Finding {
    const code = this.predictor.explainer.lessons.kept.lexicon.codes[row];
    if (code !== this.code && this.worded.size > MAX_WORDED) this.worded.clear();
    this.code = code;
    const finding = this.worded.get(prediction) ?? this.word(row, prediction);
    this.worded.set(prediction, finding);
    return finding;
  }

  private word(row: number, prediction: Prediction): Finding {
    const { error, repair, repairClaim, flagClaim } = prediction;
    const confidence =
      repair === undefined ? 0 : statedConfidence(this.predictor, row, repair, prediction.confidence);
    const { lessons } = this.predictor.explainer;
    const value = lessons.kept.lexicon.inRow(row);
    const rule = lessons.kept.facts.brokenRule(row);
    const flag = (reason: string) => ({
      confidence: error,
      reason,
      factors: rule ? [DETECTOR, rule] : FLAG_FACTORS,
    });
    if (repair === undefined || confidence <= MIN_CONFIDENCE) {
      const claim = flagClaim ?? (2 * confidence > error ? repairClaim : undefined);
      if (claim) return { flag: flag(describeClaim(lessons, this.title, value, claim).reason) };
      return { flag: flag(describeSuspicion(this.table, this.predictor, row, this.explain(row))) };
    }
    const isTidying = this.isTidying(value.text, repair, repairClaim);
    const { reason, pattern, factors, groupColumns } = this.describeRepair(row, repair, prediction);
    return {
      flag: flag(reason),
      proposal: {
        after: repair,
        confidence,
        reason,
        // Doubtful proposals get a pattern of their own, so that the sure ones can be accepted at a glance.
        pattern: confidence < SURE ? `${pattern} (less sure)` : pattern,
        isTidying,
        factors: rule ? [...factors, rule] : factors,
        groupColumns,
      },
    };
  }

  /** A guess at what a value means may change that. */
  private isTidying(before: string, after: string, claim: Claim | undefined): boolean {
    if (claim && CLAIM_KINDS[claim.kind].isTidying) return true;
    return (
      claim?.kind !== 'guessedFormat' &&
      keepsMeaning(this.predictor.explainer.lessons.claims.format, before, after)
    );
  }

  private explain(row: number): ExplainedCell {
    const cell = this.predictor.explainer.explain(row);
    cell.weigh(this.predictor.weights);
    return cell;
  }

  private describeRepair(row: number, repair: string, { repairClaim }: Prediction): RepairWording {
    const { lessons } = this.predictor.explainer;
    const { lexicon } = lessons.kept;
    if (!repairClaim) return this.repairs.describe(row, this.explain(row), lexicon.of(repair));
    const { pattern, reason, factor } = describeClaim(lessons, this.title, lexicon.inRow(row), repairClaim);
    return { pattern, reason, factors: this.repairs.factorsWith(factor.key, () => [factor]) };
  }
}
