import { type CellState, saysWrong } from '../../ledger/replay';
import { type Progress, progressOf } from './progress';
import type { Terms } from './terms';

/** What a job asks for next in one cell. `program` and `apply` are for programs, and `wait` is for others. */
type Step = 'program' | 'apply' | 'repair' | 'validate' | 'wait';

export interface CellNeed {
  readonly step: Step;
  readonly since: number;
  /** Whose answer was sent back. */
  readonly returnTo?: string;
  /** Its place among the job's picks, if it is one. */
  readonly rank?: number;
}

function stepForAnswered(
  terms: Terms,
  row: number,
  state: CellState,
  { answer, since }: Progress,
): Step | null {
  // §5.2: programs run first, and people have the last word.
  if (answer?.personId === null && terms.strategy === 'quality' && terms.hasRepairerFor(row)) return 'repair';
  // A repairer who was given every cell, and left this one alone, has made nothing to validate.
  if (terms.hasRepairers && !terms.hasDetectors && since === 0 && !state.write) return null;
  return terms.hasValidators || (terms.isProtected && state.write) ? 'validate' : null;
}

function stepForSuspect(
  terms: Terms,
  row: number,
  state: CellState,
  { since, isUpheld }: Progress,
): Step | null {
  if (terms.isDetecting) return 'wait';
  // A program never overwrites a person, and is not asked again about what a validator has sent back.
  if (terms.repairedUpTo < since && !isUpheld && !state.vouch) return 'program';
  const needsVerdict = terms.hasValidators || terms.isProtected;
  const values = new Set(state.proposals.map(({ value }) => value));
  if (values.size === 0 || !terms.hasRepairers) {
    if (terms.hasHumanRepairers) return 'repair';
    const isJudged =
      isUpheld ||
      (state.verdict === 'wrong' && state.history.some((entry) => entry.isVerdict && saysWrong(entry)));
    if (terms.hasValidators && terms.hasDetectors && !isJudged) return 'validate';
    // A report that no program could answer must not be left lying.
    return terms.hasRepairers && state.flags.some(({ personId }) => personId !== null) ? 'repair' : null;
  }
  const isOwn = state.proposals.some(({ jobRunIds }) => jobRunIds.includes(terms.jobRunId));
  if (isOwn && !needsVerdict && values.size === 1) return 'apply';
  if (terms.strategy === 'quality' && terms.hasRepairerFor(row)) return 'repair';
  if (needsVerdict) return 'validate';
  // Programs that disagree have not repaired the cell, so even cost first needs a person.
  const isInHand = state.proposals.some(({ jobRunIds }) => jobRunIds.some((id) => terms.liveJobIds.has(id)));
  if (isOwn || (!isInHand && terms.hasHumanRepairers)) return 'repair';
  return isInHand ? 'wait' : null;
}

export function needOf(terms: Terms, row: number, state: CellState): CellNeed | null {
  const progress = progressOf(terms, row, state);
  const { stage, since, isUpheld, answer } = progress;
  const step =
    stage !== 'idle' && (stage === 'suspect' ? stepForSuspect : stepForAnswered)(terms, row, state, progress);
  const pick = terms.pickOf(row);
  // A verdict on a pattern scores nobody, and an audit would lose just the repaired cells to it.
  const isPicked =
    pick &&
    // The standing job picks repairs, and this one may have lapsed with its file.
    (!terms.isStanding || state.history.some(({ version }) => version <= pick.version)) &&
    !state.history.some(
      (entry) => (terms.inspectsPicks ? entry.isInspected : entry.isVerdict) && entry.version > pick.version,
    );
  if (isPicked && (!step || step === 'validate')) return { step: 'validate', since, rank: pick.rank };
  return step ? { step, since, returnTo: (isUpheld && answer?.personId) || undefined } : null;
}
