import type { Decision } from '../generated/client';
import type { Transaction } from '../platform/services/database';

/** Each decision with the repair that it is about, if any. */
export async function withRepairs<Own extends Decision>(db: Transaction, decisions: readonly Own[]) {
  const keys = decisions.flatMap(({ columnId, row, repairVersion: version }) =>
    version === null ? [] : { columnId, row, version },
  );
  const repairs = keys.length === 0 ? [] : await db.repair.findMany({ where: { OR: keys } });
  const byKey = new Map(
    repairs.map((repair) => [`${repair.columnId}/${repair.row}/${repair.version}`, repair]),
  );
  return decisions.map((own) => ({
    ...own,
    repair: byKey.get(`${own.columnId}/${own.row}/${own.repairVersion}`) ?? null,
  }));
}
