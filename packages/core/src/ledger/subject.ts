import { valueAt } from '@emend/table';
import type { SeenCell } from './cells';
import { type CellState, type Entry, replayCell, saysWrong } from './replay';
import { type ColumnSnapshot, stateAt } from './snapshot/column-snapshot';

/** What there is to judge in a cell. */
export interface Subject {
  /** Proposals that wait, a repair that has been applied, or only the value as it stands. */
  readonly kind: 'proposals' | 'repair' | 'value';
  readonly oldValue: string;
  readonly newValues: readonly string[];
  /** Shared by the cells that one look can judge. */
  readonly pattern: string | null;
  /** Every repair in it keeps the cell's meaning. */
  readonly isTidying: boolean;
  /** The people whose work it is, and who therefore cannot validate it. */
  readonly authors: readonly string[];
  /** Those who have already taken a side on the old value. Someone else is a better judge. */
  readonly involved: readonly string[];
}

/** Those behind the entries that pass a test, each once. */
function peopleOf(history: readonly Entry[], test: (entry: Entry) => boolean): string[] {
  const people: string[] = [];
  for (const entry of history) {
    const person = entry.personId ?? entry.reliesOn;
    if (person && test(entry) && !people.includes(person)) people.push(person);
  }
  return people;
}

const SAY_NOTHING_FOR: readonly Entry['kind'][] = ['flagged', 'rejected', 'withdrawn'];

/** The people who wrote this value or said that it is right. */
export const approversOf = ({ history }: CellState, value: string): string[] =>
  peopleOf(
    history,
    (entry) => entry.value === value && !saysWrong(entry) && !SAY_NOTHING_FOR.includes(entry.kind),
  );

const reportersOf = ({ history }: CellState, value: string): string[] =>
  peopleOf(history, (entry) => entry.kind === 'flagged' && entry.value === value);

/** Whether the last word on a write's value, from a validator or from anyone after it was made, is that it is right. */
export function isFoundRight({ history }: Pick<CellState, 'history'>, write: Entry): boolean {
  const word = history.findLast(
    (entry) =>
      entry.version > write.version &&
      entry.value === write.value &&
      (entry.kind === 'confirmed' || entry.kind === 'overturned' || saysWrong(entry)),
  );
  return word ? !saysWrong(word) : write.isVerdict;
}

function about(
  kind: Subject['kind'],
  state: CellState,
  oldValue: string,
  repairs: readonly Entry[],
  authors: readonly string[],
): Subject {
  const newValues = repairs.map(({ value }) => value).filter((value, at, all) => all.indexOf(value) === at);
  return {
    kind,
    oldValue,
    newValues,
    pattern: newValues.length === 1 ? repairs[0].pattern : null,
    isTidying: repairs.length > 0 && repairs.every((repair) => repair.isTidying),
    authors,
    involved: [...reportersOf(state, oldValue), ...approversOf(state, oldValue)],
  };
}

export function subjectOf({ imported }: ColumnSnapshot, row: number, state: CellState): Subject {
  const { value, write, proposals, flags, history } = state;
  if (proposals.length > 0) return about('proposals', state, value, proposals, []);
  if (write && flags.every(({ personId }) => personId === null) && state.verdict !== 'wrong') {
    const earlier = history.filter((entry) => entry.version < write.version);
    const before = replayCell(valueAt(imported, row), earlier).value;
    if (before !== value) return about('repair', state, before, [write], approversOf(state, value));
  }
  const critics = peopleOf(history, (entry) => entry.isVerdict && entry.value === value);
  const authors = [...approversOf(state, value), ...reportersOf(state, value), ...critics];
  return about('value', state, value, [], authors);
}

export interface SubjectCell extends SeenCell {
  readonly state: CellState;
  readonly subject: Subject;
}

/** As it was seen, unless given a later state. */
export function withSubject(
  { column, snapshot, row }: SeenCell,
  state = stateAt(snapshot, row),
): SubjectCell {
  return { column, snapshot, row, state, subject: subjectOf(snapshot, row, state) };
}
