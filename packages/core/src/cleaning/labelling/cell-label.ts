import { type CellLabel, labelFor, valueAt } from '@emend/table';
import { type ColumnSnapshot, stateAt } from '../../ledger/snapshot/column-snapshot';

/** Labels are a view of the ledger, so a later edit or undo of the cell changes its label too. */
export function cellLabel(snapshot: ColumnSnapshot, row: number): CellLabel {
  const state = stateAt(snapshot, row);
  if (!state.verdict) return { kind: 'unsure' };
  return state.verdict === 'wrong'
    ? { kind: 'wrong' }
    : labelFor(valueAt(snapshot.imported, row), state.value);
}
