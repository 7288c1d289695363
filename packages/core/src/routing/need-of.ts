import { type CellState, type Entry, saysWrong } from '../ledger/replay';

/** What a job asks for next in one cell. `program` and `apply` are for programs, and `wait` is for others. */
type Step = 'program' | 'apply' | 'repair' | 'validate' | 'wait';

/** A job, as it bears on one column. */
export interface Terms {
  readonly jobRunId: string;
  readonly isStanding: boolean;
  readonly hasDetectors: boolean;
  readonly hasRepairers: boolean;
  readonly hasHumanRepairers: boolean;
  /** For all its work, and not just for the cells that it picks. */
  readonly hasValidators: boolean;
  readonly strategy: 'quality' | 'cost';
  readonly isProtected: boolean;
  /** Its detecting programs have not all answered. */
  readonly isDetecting: boolean;
  /** The version up to which all its repairing programs have seen the suspects: -1 before they start. */
  readonly repairedUpTo: number;
  /** The runs of jobs that are under way. */
  readonly liveJobIds: ReadonlySet<string>;
  isInJob(row: number): boolean;
  /** If the job has singled the cell out for a verdict. */
  pickOf(row: number): { readonly version: number; readonly rank: number } | undefined;
  /** Only a verdict on the very cell answers a pick. */
  readonly inspectsPicks: boolean;
  /** Whether one of its human repairers may be asked about the cell. */
  hasRepairerFor(row: number): boolean;
}

interface Progress {
  stage: 'idle' | 'suspect' | 'answered';
  /** The version that made the cell suspect, or 0 if the job began by treating it so. */
  since: number;
  /** The repair, or the word that it needs none. */
  answer?: Entry;
  /** A validator has said that it is wrong. */
  isUpheld?: boolean;
}

export interface CellNeed {
  readonly step: Step;
  readonly since: number;
  /** Whose answer was sent back. */
  readonly returnTo?: string;
  /** Its place among the job's picks, if it is one. */
  readonly rank?: number;
}

function heeds(terms: Terms, state: CellState, flag: Entry): boolean {
  if (flag.jobRunIds.includes(terms.jobRunId)) return true;
  // A person's report outlives the job that took it.
  const isOrphan = flag.personId !== null && !flag.jobRunIds.some((id) => terms.liveJobIds.has(id));
  return terms.isStanding && isOrphan && state.flags.includes(flag);
}

/** A withdrawal leaves alone somebody else's answer, and a validator's word that the cell is wrong. */
function isShakenBy({ withdraws }: Entry, { stage, answer, isUpheld }: Progress): boolean {
  if (stage === 'answered') return answer !== undefined && Boolean(withdraws?.includes(answer.version));
  return stage === 'suspect' && !isUpheld;
}

/** How far the cell has got. It is read from the ledger alone, so an undo puts the work back. */
function progressOf(terms: Terms, row: number, state: CellState): Progress {
  // With no detectors, every cell of the job is its concern.
  const isWatched = !terms.hasDetectors && terms.isInJob(row);
  const atFirst = !isWatched ? 'idle' : terms.hasRepairers ? 'suspect' : 'answered';
  let progress: Progress = { stage: atFirst, since: 0 };
  for (const entry of state.history) {
    const { kind, version, jobRunIds } = entry;
    const isConcerned = progress.stage !== 'idle' || isWatched || jobRunIds.includes(terms.jobRunId);
    if (kind === 'flagged') {
      if (heeds(terms, state, entry)) progress = { stage: 'suspect', since: version };
    } else if (kind === 'withdrawn') {
      if (!isShakenBy(entry, progress)) continue;
      const isFlagged = state.flags.some((flag) => flag.personId !== null || heeds(terms, state, flag));
      progress = { stage: isFlagged ? 'suspect' : atFirst, since: progress.since };
    } else if (entry.isVerdict && saysWrong(entry)) {
      const isLeftOver = terms.isStanding && (kind === 'returned' || jobRunIds.length === 0);
      const answer =
        kind === 'returned'
          ? state.history.find(
              (earlier) => earlier.kind === 'applied' && earlier.repairVersion === entry.repairVersion,
            )
          : progress.answer;
      if (isConcerned || isLeftOver) progress = { stage: 'suspect', since: version, answer, isUpheld: true };
    } else if (entry.isVerdict) {
      progress = { stage: 'idle', since: version };
    } else if (
      kind === 'applied'
        ? isConcerned || (terms.isStanding && terms.isProtected)
        : kind === 'confirmed' && (progress.stage !== 'idle' || jobRunIds.includes(terms.jobRunId))
    ) {
      progress = { stage: 'answered', since: progress.since, answer: entry };
    }
  }
  return progress;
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
