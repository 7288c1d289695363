import { valueAt } from '@emend/table';
import { type CellState, type Entry, replayCell, saysWrong } from './replay';
import type { ColumnSnapshot } from './snapshot/column-snapshot';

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

const peopleOf = (entries: readonly (Entry | undefined)[]) => [
  ...new Set(entries.flatMap((entry) => entry?.personId ?? entry?.reliesOn ?? [])),
];

/** The people who wrote this value or said that it is right. */
export const approversOf = ({ history }: CellState, value: string): string[] =>
  peopleOf(
    history.filter(
      (entry) =>
        entry.value === value &&
        !saysWrong(entry) &&
        !['flagged', 'rejected', 'withdrawn'].includes(entry.kind),
    ),
  );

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

export function subjectOf({ imported }: ColumnSnapshot, row: number, state: CellState): Subject {
  const { value, write, proposals, flags, history } = state;
  const reportersOf = (old: string) =>
    peopleOf(history.filter((entry) => entry.kind === 'flagged' && entry.value === old));
  const about = (oldValue: string, repairs: readonly Entry[]) => {
    const newValues = [...new Set(repairs.map((repair) => repair.value))];
    const involved = [...reportersOf(oldValue), ...approversOf(state, oldValue)];
    const pattern = newValues.length === 1 ? repairs[0].pattern : null;
    const isTidying = repairs.length > 0 && repairs.every((repair) => repair.isTidying);
    return { oldValue, newValues, involved, pattern, isTidying };
  };

  if (proposals.length > 0) return { kind: 'proposals', ...about(value, proposals), authors: [] };
  if (write && flags.every(({ personId }) => personId === null) && state.verdict !== 'wrong') {
    const earlier = history.filter((entry) => entry.version < write.version);
    const before = replayCell(valueAt(imported, row), earlier).value;
    if (before !== value) {
      return { kind: 'repair', ...about(before, [write]), authors: approversOf(state, value) };
    }
  }
  const critics = peopleOf(history.filter((entry) => entry.isVerdict && entry.value === value));
  const authors = [...approversOf(state, value), ...reportersOf(value), ...critics];
  return { kind: 'value', ...about(value, []), authors };
}
