import { valueAt } from '@emend/table';
import type { Changeset } from '../generated/client';
import { readHead, type TableHead } from '../platform/table/head';
import type { LedgerWriter } from './changeset';
import { recordCopy } from './record';
import { readImportedColumn } from './snapshot/imported-column';

/** Makes the decisions of the label `original` again in `copy`, except where a file has changed the cell since. */
export async function copyLabel(
  { tx, cache }: LedgerWriter,
  copy: Changeset,
  original: number,
  exceptColumnIds: readonly number[],
): Promise<void> {
  const row = copy.labelledRow as number;
  const table = (await readHead(tx, copy.tableId)) as TableHead;
  const madeOn = await tx.decision.findMany({
    where: {
      columnId: { in: table.columns.map(({ id }) => id) },
      row,
      OR: [{ kind: 'reloaded' }, { rebasedFrom: { not: null } }],
      version: { gt: original },
    },
    orderBy: { version: 'asc' },
    distinct: 'columnId',
  });
  const except = [...exceptColumnIds];
  for (const { columnId, value, rebasedFrom } of madeOn) {
    if ((rebasedFrom ?? value) !== valueAt(await readImportedColumn({ db: tx, cache }, table, columnId), row))
      except.push(columnId);
  }
  await recordCopy(tx, copy, original, except);
}
