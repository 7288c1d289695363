import { type CellState, saysWrong, withdrawnIn } from '../../ledger/replay';
import type { JobSetup } from './job-setup';
import { type Progress, progressOf } from './progress';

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
  setup: JobSetup,
  row: number,
  state: CellState,
  { answer, since }: Progress,
): Step | null {
  // §5.2: programs run first, and people have the last word.
  if (answer?.personId === null && setup.strategy === 'quality' && setup.hasRepairerFor(row)) return 'repair';
  // A repairer who was given every cell, and left this one alone, has made nothing to validate.
  if (setup.hasRepairers && !setup.hasDetectors && since === 0 && !state.write) return null;
  return setup.hasValidators || (setup.isProtected && state.write) ? 'validate' : null;
}

function stepForSuspect(
  setup: JobSetup,
  row: number,
  state: CellState,
  { since, isUpheld }: Progress,
): Step | null {
  if (setup.isDetecting) return 'wait';
  // A program never overwrites a person, and is not asked again about what a validator has sent back.
  if (setup.repairedUpTo < since && !isUpheld && !state.vouch) return 'program';
  const needsVerdict = setup.hasValidators || setup.isProtected;
  const values = new Set(state.proposals.map(({ value }) => value));
  if (values.size === 0 || !setup.hasRepairers) {
    if (setup.hasHumanRepairers) return 'repair';
    const isJudged =
      isUpheld ||
      (state.verdict === 'wrong' && state.history.some((entry) => entry.isVerdict && saysWrong(entry)));
    if (setup.hasValidators && setup.hasDetectors && !isJudged) return 'validate';
    // A report that no program could answer must not be left lying.
    return setup.hasRepairers && state.flags.some(({ personId }) => personId !== null) ? 'repair' : null;
  }
  const isOwn = state.proposals.some(({ jobRunIds }) => jobRunIds.includes(setup.jobRunId));
  if (isOwn && !needsVerdict && values.size === 1) return 'apply';
  if (setup.strategy === 'quality' && setup.hasRepairerFor(row)) return 'repair';
  if (needsVerdict) return 'validate';
  // Programs that disagree have not repaired the cell, so even cost first needs a person.
  const isInHand = state.proposals.some(({ jobRunIds }) => jobRunIds.some((id) => setup.liveJobIds.has(id)));
  if (isOwn || (!isInHand && setup.hasHumanRepairers)) return 'repair';
  return isInHand ? 'wait' : null;
}

/** The standing job picks repairs, and one may have been undone or withdrawn, or have lapsed with its file. */
const hasRepairFrom = ({ history }: CellState, pickedAt: number) =>
  history.some(
    ({ kind, version }) =>
      kind === 'applied' && version <= pickedAt && !withdrawnIn(history).includes(version),
  );

export function needOf(setup: JobSetup, row: number, state: CellState): CellNeed | null {
  const progress = progressOf(setup, row, state);
  const { stage, since, isUpheld, answer } = progress;
  const step =
    stage !== 'idle' && (stage === 'suspect' ? stepForSuspect : stepForAnswered)(setup, row, state, progress);
  const pick = setup.pickOf(row);
  // A verdict on a pattern scores nobody, and an audit would lose just the repaired cells to it.
  const isPicked =
    pick &&
    (!setup.isStanding || hasRepairFrom(state, pick.version)) &&
    !state.history.some(
      (entry) => (setup.inspectsPicks ? entry.isInspected : entry.isVerdict) && entry.version > pick.version,
    );
  if (isPicked && (!step || step === 'validate')) return { step: 'validate', since, rank: pick.rank };
  return step ? { step, since, returnTo: (isUpheld && answer?.personId) || undefined } : null;
}
