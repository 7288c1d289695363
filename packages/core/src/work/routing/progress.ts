import { type CellState, type Entry, saysWrong } from '../../ledger/replay';
import type { JobSetup } from './job-setup';

export interface Progress {
  stage: 'idle' | 'suspect' | 'answered';
  /** The version that made the cell suspect, or 0 if the job began by treating it so. */
  since: number;
  /** The repair, or the word that it needs none. */
  answer?: Entry;
  /** A validator has said that it is wrong. */
  isUpheld?: boolean;
}

/** A cell, as one job sees it. */
interface JobCell {
  readonly setup: JobSetup;
  readonly state: CellState;
  /** The job validates this cell's repairs, and so also those that a cancelled job left without a verdict. */
  readonly takesOver: boolean;
  /** Its stage before anything was decided. */
  readonly atFirst: Progress['stage'];
}

/** What one kind of entry makes of a cell's progress. */
type Advance = (progress: Progress, entry: Entry, cell: JobCell) => Progress;

const isTakenOver = ({ jobRunIds }: Entry, { setup, takesOver }: JobCell) =>
  takesOver && jobRunIds.some((id) => setup.cancelledJobIds.has(id));

const isInHand = ({ stage }: Progress, entry: Entry, cell: JobCell) =>
  stage !== 'idle' ||
  entry.jobRunIds.includes(cell.setup.jobRunId) ||
  (entry.kind === 'applied' && isTakenOver(entry, cell));

const isAnswerTo = (flag: Entry, { kind, version, isVerdict }: Entry) =>
  version > flag.version && !isVerdict && (kind === 'applied' || kind === 'confirmed');

const isConcerned = (progress: Progress, entry: Entry, cell: JobCell) =>
  cell.atFirst !== 'idle' || isInHand(progress, entry, cell);

/** Whether a flag makes the cell suspect for this job. */
function heeds(cell: JobCell, flag: Entry): boolean {
  const { setup, state } = cell;
  if (flag.jobRunIds.includes(setup.jobRunId)) return true;
  // Detectors skip a cell that somebody has answered, so they would not find it again. The rest they decide afresh.
  if (isTakenOver(flag, cell) && state.history.some((entry) => isAnswerTo(flag, entry))) return true;
  // A person's report outlives the job that took it.
  const isOrphan = flag.personId !== null && !flag.jobRunIds.some((id) => setup.liveJobIds.has(id));
  return setup.isStanding && isOrphan && state.flags.includes(flag);
}

/** A withdrawal leaves alone somebody else's answer, and a validator's word that the cell is wrong. */
function isSetBackBy({ withdraws }: Entry, { stage, answer, isUpheld }: Progress): boolean {
  if (stage === 'answered') return answer !== undefined && Boolean(withdraws?.includes(answer.version));
  return stage === 'suspect' && !isUpheld;
}

const afterFlag: Advance = (progress, entry, cell) =>
  heeds(cell, entry) ? { stage: 'suspect', since: entry.version } : progress;

const afterWithdrawal: Advance = (progress, entry, cell) => {
  if (!isSetBackBy(entry, progress)) return progress;
  const isFlagged = cell.state.flags.some((flag) => flag.personId !== null || heeds(cell, flag));
  return { stage: isFlagged ? 'suspect' : cell.atFirst, since: progress.since };
};

const afterVerdict: Advance = (progress, entry, cell) => {
  const { kind, version, jobRunIds, repairVersion } = entry;
  if (!saysWrong(entry)) return { stage: 'idle', since: version };
  const isLeftOver = cell.setup.isStanding && (kind === 'returned' || jobRunIds.length === 0);
  if (!isLeftOver && !isConcerned(progress, entry, cell)) return progress;
  const answer =
    kind === 'returned'
      ? cell.state.history.find(
          (earlier) => earlier.kind === 'applied' && earlier.repairVersion === repairVersion,
        )
      : progress.answer;
  return { stage: 'suspect', since: version, answer, isUpheld: true };
};

const afterWork: Advance = (progress, entry, cell) => {
  const { isStanding, isProtected } = cell.setup;
  const isAnswer =
    entry.kind === 'applied'
      ? isConcerned(progress, entry, cell) || (isStanding && isProtected)
      : entry.kind === 'confirmed' && isInHand(progress, entry, cell);
  return isAnswer ? { stage: 'answered', since: progress.since, answer: entry } : progress;
};

function advanceFor({ kind, isVerdict }: Entry): Advance {
  if (kind === 'flagged') return afterFlag;
  if (kind === 'withdrawn') return afterWithdrawal;
  return isVerdict ? afterVerdict : afterWork;
}

/** How far the cell has got. It is read from the ledger alone, so an undo puts the work back. */
export function progressOf(setup: JobSetup, row: number, state: CellState): Progress {
  // With no detectors, every cell of the job is its concern.
  const isWatched = !setup.hasDetectors && setup.isInJob(row);
  const cell: JobCell = {
    setup,
    state,
    takesOver: setup.hasValidators && setup.isInJob(row),
    atFirst: !isWatched ? 'idle' : setup.hasRepairers ? 'suspect' : 'answered',
  };
  let progress: Progress = { stage: cell.atFirst, since: 0 };
  for (const entry of state.history) progress = advanceFor(entry)(progress, entry, cell);
  return progress;
}
