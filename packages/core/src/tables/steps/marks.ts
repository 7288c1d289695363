import { type CellState, type Endorsement, type Entry, takenBackIn } from '../../ledger/replay';

/** What stands said of a cell, as it is carried through steps. */
export interface Mark {
  readonly kind: 'applied' | 'confirmed' | 'reported' | 'flagged';
  /** Null for a program or a step. */
  readonly personId: string | null;
  readonly endorsement?: Endorsement | null;
  readonly confidence?: number | null;
  readonly pattern?: string | null;
  /** Its factors: those of earlier decisions, and steps of the recipe. */
  readonly factorSetIds: readonly number[];
  readonly stepIds: readonly number[];
  /** The versions of the decisions and steps that it rests on. */
  readonly restsOn: readonly number[];
  /** Why a step failed on the cell. */
  readonly reason?: string;
  /** The repair or report that it repeats, which has a reason of its own. */
  readonly origin?: { readonly columnId: number; readonly row: number; readonly version: number };
  /** What repair steps have done to the value, if any have: only tidied it, or more. */
  readonly repair?: 'tidying' | 'change';
  /** It was said while a step that now returns was away, and so is newer than all that the step's cells have. */
  readonly isLate?: boolean;
  /** A step has put it here, so the ledger may not have it yet. */
  readonly isNew: boolean;
}

const rootsOf = ({ carriedFrom, version }: Entry) => carriedFrom ?? [version];

export const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];

function markFrom(kind: Mark['kind'], speaker: Entry | undefined, entries: readonly Entry[]): Mark {
  const last = entries[entries.length - 1];
  return {
    kind,
    personId: speaker?.personId ?? null,
    endorsement: speaker?.endorsement,
    confidence: last.confidence,
    pattern: last.pattern,
    factorSetIds: last.factorSetId === null ? [] : [last.factorSetId],
    stepIds: [],
    restsOn: distinct(entries.flatMap(rootsOf)),
    isNew: false,
  };
}

/** Programs' flags and proposals are left behind, as the programs look at the new cells afresh. */
export function markOf(columnId: number, row: number, state: CellState): Mark | undefined {
  const { write, approval, vouch, verdict, history, flags } = state;
  if (write) {
    const isTakenBack = takenBackIn(history);
    const writes = history.filter((entry) => entry.kind === 'applied' && !isTakenBack(entry));
    const mark = markFrom('applied', vouch ?? approval, writes);
    // Whoever has since found it right does not become its author.
    const personId = mark.personId && (write.personId ?? mark.personId);
    return { ...mark, personId, origin: { columnId, row, version: write.repairVersion ?? write.version } };
  }
  const report = flags.findLast(({ personId }) => personId !== null);
  if (report)
    return { ...markFrom('flagged', report, [report]), origin: { columnId, row, version: report.version } };
  if (approval) return markFrom('confirmed', vouch ?? approval, [vouch ?? approval]);
  const doubt = verdict === 'wrong' && history.findLast(({ personId }) => personId !== null);
  return doubt ? markFrom('reported', doubt, [doubt]) : undefined;
}

/** A repair by a step of the recipe, or with a reason, its failure. */
export const stepMark = (step: { id: number; restsOn: readonly number[] }, reason?: string): Mark => ({
  kind: reason === undefined ? 'applied' : 'flagged',
  personId: null,
  factorSetIds: [],
  stepIds: [step.id],
  restsOn: step.restsOn,
  reason,
  isNew: true,
});

const isApproved = (mark: Mark | undefined): mark is Mark =>
  (mark?.kind === 'applied' || mark?.kind === 'confirmed') && mark.personId !== null;

interface Outcome {
  /** The cell must be written, or it would not have the value that the step gave it. */
  readonly needsWrite: boolean;
  /** Whoever found the sources right has thereby found this right. Not so for what a formula adds. */
  readonly isVouchable: boolean;
  /** The sources are gone or changed, and what was said against them would be lost. */
  readonly replacesSources: boolean;
}

/** The mark of a cell that a step has made from cells with these. */
export function carry(sources: readonly (Mark | undefined)[], outcome: Outcome): Mark | undefined {
  const marks = sources.filter((mark) => mark !== undefined);
  const isVouched = outcome.isVouchable && sources.every(isApproved);
  const isSeen = isVouched && marks.every(({ endorsement }) => endorsement !== 'amongMany');
  const joined = (kind: Mark['kind'], own: readonly Mark[]): Mark => {
    const newest = own.reduce((a, b) => (Math.max(...b.restsOn) > Math.max(...a.restsOn) ? b : a));
    const all = (field: 'factorSetIds' | 'stepIds' | 'restsOn') =>
      distinct(own.flatMap((mark) => mark[field]));
    return {
      ...newest,
      kind,
      endorsement: isSeen || newest.personId === null ? newest.endorsement : 'amongMany',
      factorSetIds: all('factorSetIds'),
      stepIds: all('stepIds'),
      restsOn: all('restsOn'),
      isLate: own.some(({ isLate }) => isLate),
      isNew: true,
    };
  };
  const writes = marks.filter(({ kind }) => kind === 'applied');
  if (outcome.needsWrite && writes.length > 0) return joined('applied', writes);
  if (isVouched) return joined('confirmed', marks);
  const doubt = marks.find(({ kind }) => kind === 'flagged' || kind === 'reported');
  return doubt && outcome.replacesSources ? { ...doubt, isNew: true } : undefined;
}
