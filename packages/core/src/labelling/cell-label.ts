import { type CellLabel, labelFor, valueAt } from '@emend/table';
import type { ColumnSnapshot } from '../snapshot/column-snapshot';

/** Labels are a view of the ledger, so a later edit or undo of the cell changes its label too. */
export function cellLabel({ imported, decided }: ColumnSnapshot, row: number): CellLabel {
  const state = decided.get(row);
  if (!state?.verdict) return { kind: 'unsure' };
  return state.verdict === 'wrong' ? { kind: 'wrong' } : labelFor(valueAt(imported, row), state.value);
}
