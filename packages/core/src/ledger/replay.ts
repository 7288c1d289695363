import type { DecisionKind } from '../generated/client';

/** How well a person looked: they typed the value, saw the cell, or accepted it among many. */
export type Endorsement = 'typed' | 'saw' | 'amongMany';

/** A decision on a cell that has not been undone. */
export interface Entry {
  readonly version: number;
  readonly kind: DecisionKind;
  readonly value: string;
  /** Null for a program. */
  readonly personId: string | null;
  /** Where a person's decision has none, it counts as seen. */
  readonly endorsement?: Endorsement | null;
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
  /** The versions of the writes, proposals and flags that a `withdrawn` entry takes back. */
  readonly withdraws?: readonly number[] | null;
  /** Where steps brought it here: the versions of the decisions that it repeats, and of those steps. */
  readonly carriedFrom?: readonly number[] | null;
  /** These are its repair's. */
  readonly repairVersion: number | null;
  readonly before: string | null;
  readonly pattern: string | null;
  readonly twinRow?: number | null;
  readonly isTidying?: boolean | null;
}

export interface CellState {
  readonly value: string;
  /** What people last said of `value`: that it is the right one, or that it is wrong. */
  readonly verdict?: 'right' | 'wrong';
  /** The decision that put `value` there, unless the import did. */
  readonly write?: Entry;
  /** The last decision by which a person said that `value` is right. */
  readonly approval?: Entry;
  /** The last of those that they typed or saw. Programs leave such a cell alone. */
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

export const untouched = (value: string): CellState => ({
  value,
  verdict: undefined,
  write: undefined,
  approval: undefined,
  vouch: undefined,
  flags: NONE,
  proposals: NONE,
  rejected: NONE,
  history: NONE,
});

export const saysWrong = ({ kind }: Entry) => kind === 'reported' || kind === 'returned';

const isNever = () => false;

/** Tells which of a cell's writes and proposals a validator has taken back, or that have been withdrawn. */
export function takenBackIn(
  entries: readonly Entry[],
  withdrawn = withdrawnIn(entries),
): (entry: Entry) => boolean {
  if (entries.length < 2) return isNever;
  const ofRepairs = entries.filter(({ kind }) => kind === 'overturned' || kind === 'returned');
  return ({ kind, version, repairVersion }) =>
    (kind === 'applied' || kind === 'proposed') &&
    (withdrawn.includes(version) || ofRepairs.some((verdict) => verdict.repairVersion === repairVersion));
}

export const withdrawnIn = (entries: readonly Entry[]): readonly number[] =>
  entries.some(({ withdraws }) => withdraws) ? entries.flatMap(({ withdraws }) => withdraws ?? NONE) : NONE;

/** What an entry changes. Null if it has lapsed: it was about a value whose write has since been taken back. */
function effectOf(entry: Entry, state: CellState): Partial<CellState> | null {
  const { kind, value } = entry;
  const isUnseen = entry.endorsement === 'amongMany';
  if (kind === 'applied') {
    const approval = entry.personId ? entry : undefined;
    // Programs may look at it again, but not to put back what a person replaced.
    const rejected = approval && isUnseen ? [...state.rejected, state.value] : state.rejected;
    const vouch = isUnseen ? undefined : approval;
    return {
      flags: NONE,
      proposals: NONE,
      value,
      write: entry,
      approval,
      vouch,
      rejected,
      verdict: approval && 'right',
    };
  }
  if (kind === 'rejected') {
    const proposals = state.proposals.filter((proposal) => proposal.value !== value);
    return { proposals, rejected: [...state.rejected, value] };
  }
  if (kind === 'proposed') {
    const isOpen = entry.before === state.value && !state.vouch && !state.rejected.includes(value);
    return isOpen ? { proposals: [...state.proposals, entry] } : null;
  }
  if (kind === 'withdrawn')
    return { flags: state.flags.filter(({ version }) => !entry.withdraws?.includes(version)) };
  if (value !== state.value) return null;
  if (kind === 'flagged') return { flags: [...state.flags, entry] };
  const turnedDown = () => [...state.rejected, ...state.proposals.map((proposal) => proposal.value)];
  if (!saysWrong(entry)) {
    const looked = isUnseen ? { rejected: turnedDown() } : { vouch: entry };
    return { flags: NONE, proposals: NONE, verdict: 'right', approval: entry, ...looked };
  }
  const wrong = { verdict: 'wrong' as const, approval: undefined, vouch: undefined };
  return entry.isVerdict ? { ...wrong, proposals: NONE, rejected: turnedDown() } : wrong;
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
  const held = byImportedValue(entries).flatMap((run) =>
    (run.madeOn ?? imported) === imported ? run.entries : [],
  );
  // A withdrawal holds wherever its target does, as it may have been made while the cell's column was away.
  const takesBackHeld = ({ kind, withdraws }: Entry) =>
    kind === 'withdrawn' && held.some(({ version }) => withdraws?.includes(version));
  return entries.filter((entry) => held.includes(entry) || takesBackHeld(entry));
}

/**
 * A cell's state, from its imported value and its live decisions in order. Undoing leaves a decision out
 * rather than restoring what it replaced: after x→y and y→z, undoing both in either order gives x. So does a
 * validator's taking a repair back.
 */
export function replayCell(imported: string, live: readonly Entry[]): CellState {
  const entries = holding(imported, live);
  const withdrawn = withdrawnIn(entries);
  const isTakenBack = takenBackIn(entries, withdrawn);
  const history: Entry[] = [];
  // Changed in place, as a column may have 100,000 of these to replay.
  const state = Object.assign(untouched(imported), { history });
  for (const entry of entries) {
    // A word on a value is withdrawn only if a step carried it here, and then as if it had never been said.
    if ((entry.kind === 'confirmed' || entry.kind === 'reported') && withdrawn.includes(entry.version))
      continue;
    const effect = effectOf(isTakenBack(entry) ? { ...entry, kind: 'rejected' } : entry, state);
    if (!effect) continue;
    Object.assign(state, effect);
    history.push(entry);
  }
  return state;
}
