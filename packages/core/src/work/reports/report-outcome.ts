import { valueAt } from '@emend/table';
import { saysWrong, withdrawnIn } from '../../ledger/replay';
import { type ColumnSnapshot, stateAt } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';

/** `upheld` is known to be wrong but not yet repaired, `kept` was found right as it was, and `replaced` went with its file. */
export async function outcomeOf(
  services: Services,
  table: TableHead,
  snapshot: ColumnSnapshot,
  report: { version: number; columnId: number; row: number; value: string },
) {
  const state = stateAt(snapshot, report.row);
  const isReplaced = async () => {
    const then = await readImportedColumn(services, atVersion(table, report.version), report.columnId);
    return valueAt(then, report.row) !== valueAt(snapshot.imported, report.row);
  };
  // A report also lapses when the write that it was about is taken back, which is no doing of a file's.
  const hasLapsed = !state.history.some(({ version }) => version === report.version);
  if (!snapshot.present[report.row] || (hasLapsed && (await isReplaced())))
    return { outcome: 'replaced', isValidated: false } as const;
  const withdrawn = withdrawnIn(state.history);
  const last = state.history.findLast(
    ({ version, kind }) =>
      version > report.version &&
      !withdrawn.includes(version) &&
      !['flagged', 'proposed', 'rejected', 'withdrawn'].includes(kind),
  );
  const isValidated = last?.isVerdict ?? false;
  if (state.value !== report.value) return { outcome: 'repaired', isValidated } as const;
  if (!last) return { outcome: 'open', isValidated } as const;
  return { outcome: saysWrong(last) ? 'upheld' : 'kept', isValidated } as const;
}
