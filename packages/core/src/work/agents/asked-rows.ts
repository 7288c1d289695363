import { markedRows } from '@emend/table';
import type { ColumnSnapshot } from '../../ledger/snapshot/column-snapshot';
import { VOUCHED } from '../../ledger/snapshot/marks';
import type { Need } from '../routing/find-needs';

/** A detector is asked about a job's cells that nobody has vouched for. */
export function rowsToSearch(
  inJob: Uint8Array | undefined,
  { present, decided }: ColumnSnapshot,
): Uint32Array {
  if (!inJob) return new Uint32Array();
  const asked = new Uint8Array(inJob.length);
  for (let row = 0; row < asked.length; row++) asked[row] = inJob[row] & present[row];
  for (const row of decided.rowsMarked(VOUCHED)) asked[row] = 0;
  return markedRows(asked);
}

/** A repairer is asked about the cells that wait for a program. */
export const rowsForPrograms = (needs: readonly Need[], columnId: number): Uint32Array =>
  Uint32Array.from(
    needs.filter(({ step, column }) => step === 'program' && column.id === columnId),
    ({ row }) => row,
  );
