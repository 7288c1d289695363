import { saysWrong, withdrawnIn } from '../../ledger/replay';
import { type ColumnSnapshot, stateAt } from '../../ledger/snapshot/column-snapshot';
import type { TableHead } from '../../platform/table/head';

/** `upheld` is known to be wrong but not yet repaired, `kept` was found right as it was, and `replaced` went with its file. */
export function outcomeOf(
  table: TableHead,
  snapshot: ColumnSnapshot,
  report: { version: number; row: number; value: string },
) {
  const state = stateAt(snapshot, report.row);
  const hasLapsed =
    report.version < table.loadedAt && !state.history.some(({ version }) => version === report.version);
  if (hasLapsed || !snapshot.present[report.row]) return { outcome: 'replaced', isValidated: false } as const;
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
