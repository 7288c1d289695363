import type { DecisionKind } from '../generated/client';

/** A decision on a cell that has not been undone. */
export interface Entry {
  readonly version: number;
  readonly kind: DecisionKind;
  readonly value: string;
  /** Null for a program. */
  readonly personId: string | null;
  /** A validator made it, though they may have seen only a sample of its pattern. */
  readonly isVerdict: boolean;
  /** They looked at this very cell. */
  readonly isInspected?: boolean;
  /** Whoever vouched for the twin that it was filled from. */
  readonly reliesOn?: string | null;
  readonly jobRunIds: readonly string[];
  /** Of its flag or its repair. */
  readonly factorSetId: number | null;
  readonly confidence: number | null;
  /** These are its repair's. */
  readonly twinRow?: number | null;
  readonly repairVersion: number | null;
  readonly before: string | null;
  readonly pattern: string | null;
}

export interface CellState {
  readonly value: string;
  /** What people last said of `value`: that it is the right one, or that it is wrong. */
  readonly verdict?: 'right' | 'wrong';
  /** The decision that put `value` there, unless the import did. */
  readonly write?: Entry;
  /** The last decision by which a person said that `value` is right. */
  readonly vouch?: Entry;
  /** The flags and the jobs' proposals that nobody has answered. */
  readonly flags: readonly Entry[];
  readonly proposals: readonly Entry[];
  /** The proposals and repairs that were turned down. */
  readonly rejected: readonly string[];
  /** The decisions that have not lapsed, oldest first. */
  readonly history: readonly Entry[];
}

const NONE = Object.freeze([]);
const ANSWERED = { flags: NONE, proposals: NONE };

export const untouched = (value: string): CellState => ({
  value,
  ...ANSWERED,
  rejected: NONE,
  history: NONE,
});

export const takesBack = ({ kind }: Entry) =>
  kind === 'overturned' || kind === 'returned' || kind === 'withdrawn';
export const saysWrong = ({ kind }: Entry) => kind === 'reported' || kind === 'returned';

/** Withdrawing a value that came from a twin withdraws the ones that came from it before, or one would resurface. */
function repairsTakenBack({ kind, version, repairVersion, twinRow }: Entry, entries: readonly Entry[]) {
  if (kind !== 'withdrawn' || typeof twinRow !== 'number') return [repairVersion];
  return entries
    .filter((entry) => entry.twinRow === twinRow && entry.version < version)
    .map((entry) => entry.repairVersion);
}

/** What an entry changes. Null if it has lapsed: it was about a value whose write has since been taken back. */
function effectOf(entry: Entry, state: CellState): Partial<CellState> | null {
  const { kind, value } = entry;
  if (kind === 'applied') {
    const vouch = entry.personId ? entry : undefined;
    return { ...ANSWERED, value, write: entry, vouch, verdict: vouch && 'right' };
  }
  if (kind === 'rejected') {
    const proposals = state.proposals.filter((proposal) => proposal.value !== value);
    return { proposals, rejected: [...state.rejected, value] };
  }
  if (kind === 'proposed') {
    const isOpen = entry.before === state.value && !state.vouch && !state.rejected.includes(value);
    return isOpen ? { proposals: [...state.proposals, entry] } : null;
  }
  if (kind === 'withdrawn') return { flags: state.flags.filter(({ personId }) => personId !== null) };
  if (value !== state.value) return null;
  if (kind === 'flagged') return { flags: [...state.flags, entry] };
  if (!saysWrong(entry)) return { ...ANSWERED, verdict: 'right', vouch: entry };
  if (!entry.isVerdict) return { verdict: 'wrong', vouch: undefined };
  const rejected = [...state.rejected, ...state.proposals.map((proposal) => proposal.value)];
  return { verdict: 'wrong', vouch: undefined, proposals: NONE, rejected };
}

/**
 * The decisions in runs, each made on one imported value. A `reloaded` entry ends a run and gives that value. The
 * last run has none: it was made on the value that is there now.
 */
export function byImportedValue<Item extends Pick<Entry, 'kind' | 'value'>>(entries: readonly Item[]) {
  const runs: { madeOn?: string; entries: Item[] }[] = [{ entries: [] }];
  for (const entry of entries) {
    const run = runs[runs.length - 1];
    if (entry.kind === 'reloaded') {
      run.madeOn = entry.value;
      runs.push({ entries: [] });
    } else run.entries.push(entry);
  }
  return runs;
}

/** A decision holds only while the imported value is the one that it was made on. So a fix is carried forward. */
function holding(imported: string, entries: readonly Entry[]): readonly Entry[] {
  if (!entries.some(({ kind }) => kind === 'reloaded')) return entries;
  return byImportedValue(entries).flatMap((run) =>
    (run.madeOn ?? imported) === imported ? run.entries : [],
  );
}

/**
 * A cell's state, from its imported value and its live decisions in order. Undoing leaves a decision out
 * rather than restoring what it replaced: after x→y and y→z, undoing both in either order gives x. So does a
 * validator's taking a repair back.
 */
export function replayCell(imported: string, live: readonly Entry[]): CellState {
  const entries = holding(imported, live);
  const takenBack = entries.filter(takesBack).flatMap((entry) => repairsTakenBack(entry, entries));
  const history: Entry[] = [];
  let state = untouched(imported);
  for (const entry of entries) {
    const isTakenBack =
      (entry.kind === 'applied' || entry.kind === 'proposed') && takenBack.includes(entry.repairVersion);
    const effect = effectOf(isTakenBack ? { ...entry, kind: 'rejected' } : entry, state);
    if (!effect) continue;
    state = { ...state, ...effect };
    history.push(entry);
  }
  return { ...state, history };
}
