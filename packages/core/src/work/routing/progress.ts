import { type CellState, type Entry, saysWrong, withdrawnIn } from '../../ledger/replay';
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
  /** It is one of the job's cells. */
  readonly isCovered: boolean;
  /** Its stage before anything was decided. */
  readonly atFirst: Progress['stage'];
}

/** What one kind of entry makes of a cell's progress. */
type Advance = (progress: Progress, entry: Entry, cell: JobCell) => Progress;

/** Whether a flag makes the cell suspect for this job. */
function heeds({ setup, state, isCovered }: JobCell, flag: Entry): boolean {
  const isFor = ({ jobRunIds }: Entry) => jobRunIds.some((id) => flag.jobRunIds.includes(id));
  if (flag.jobRunIds.includes(setup.jobRunId)) return true;
  const answer = state.history.find(
    ({ kind, version }) => version > flag.version && (kind === 'applied' || kind === 'confirmed'),
  );
  if (setup.isStanding) {
    // A person's report outlives the job that took it, unless that job has had it answered.
    const isOrphan = flag.personId !== null && !flag.jobRunIds.some((id) => setup.liveJobIds.has(id));
    return isOrphan && (state.flags.includes(flag) || (answer !== undefined && !isFor(answer)));
  }
  // A cancelled job's repairs still need their verdicts, and detectors skip a cell that somebody has answered.
  const isLeftOver = answer !== undefined && flag.jobRunIds.some((id) => setup.cancelledJobIds.has(id));
  return isLeftOver && isCovered && setup.hasValidators;
}

const afterFlag: Advance = (progress, entry, cell) =>
  heeds(cell, entry) ? { stage: 'suspect', since: entry.version } : progress;

const afterVerdict: Advance = (progress, entry, cell) => {
  const { kind, version, jobRunIds, repairVersion } = entry;
  if (!saysWrong(entry)) return { stage: 'idle', since: version };
  const isLeftOver = cell.setup.isStanding && (kind === 'returned' || jobRunIds.length === 0);
  // A job that asked for the verdict, as on a cell that it picked, follows it up.
  const isAskedFor = jobRunIds.includes(cell.setup.jobRunId);
  if (!isLeftOver && !isAskedFor && progress.stage === 'idle' && cell.atFirst === 'idle') return progress;
  const answer =
    kind === 'returned'
      ? cell.state.history.find(
          (earlier) => earlier.kind === 'applied' && earlier.repairVersion === repairVersion,
        )
      : progress.answer;
  return { stage: 'suspect', since: version, answer, isUpheld: true };
};

/** It makes no difference who did the work on the cell, or whether in a task. */
const afterWork: Advance = (progress, entry, { setup, atFirst }) => {
  const isAsked = progress.stage !== 'idle';
  // A value that a linked row took from the job's repair is validated with that repair.
  const isShared = typeof entry.twinRow === 'number' && entry.jobRunIds.includes(setup.jobRunId);
  const isAnswer =
    entry.kind === 'applied'
      ? isAsked || isShared || atFirst !== 'idle' || (setup.isStanding && setup.isProtected)
      : entry.kind === 'confirmed' && isAsked;
  return isAnswer ? { stage: 'answered', since: progress.since, answer: entry } : progress;
};

function advanceFor({ kind, isVerdict }: Entry): Advance {
  if (kind === 'flagged') return afterFlag;
  return isVerdict ? afterVerdict : afterWork;
}

/** What was withdrawn never happened, but a flag that somebody else has answered still calls for that to be validated. */
function withoutWithdrawn(history: readonly Entry[]): readonly Entry[] {
  if (!history.some(({ kind }) => kind === 'withdrawn')) return history;
  const withdrawn = withdrawnIn(history);
  const standing = history.filter(
    ({ kind, version }) => kind !== 'withdrawn' && !withdrawn.includes(version),
  );
  const answeredAt =
    standing.findLast(({ kind }) => kind === 'applied' || kind === 'confirmed')?.version ?? 0;
  return history.filter(
    (entry) => standing.includes(entry) || (entry.kind === 'flagged' && entry.version < answeredAt),
  );
}

/** How far the cell has got. It is read from the ledger alone, so an undo puts the work back. */
export function progressOf(setup: JobSetup, row: number, state: CellState): Progress {
  const isCovered = setup.isInJob(row);
  // With no detectors, every cell of the job is its concern.
  const isWatched = !setup.hasDetectors && isCovered;
  const cell: JobCell = {
    setup,
    state,
    isCovered,
    atFirst: !isWatched ? 'idle' : setup.hasRepairers ? 'suspect' : 'answered',
  };
  let progress: Progress = { stage: cell.atFirst, since: 0 };
  for (const entry of withoutWithdrawn(state.history)) progress = advanceFor(entry)(progress, entry, cell);
  return progress;
}
