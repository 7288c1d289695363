import { valueAt } from '@emend/table';
import type { CellAddress } from '../../ledger/cells';
import { readHiddenSteps } from '../../ledger/hidden-versions';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows, type Store } from '../../ledger/snapshot/present-rows';
import { asFiled, atVersion, type TableHead } from '../../platform/table/head';
import { readUndoneVersions } from '../../platform/table/in-force';

/** A cell's base at a version, or null if the table had no such cell. */
async function baseIn(store: Store, table: TableHead, { columnId, row }: CellAddress) {
  if (!table.columns.some(({ id }) => id === columnId)) return null;
  if (!(await readPresentRows(store, table)).mask[row]) return null;
  return valueAt(await readImportedColumn(store, table, columnId), row);
}

/**
 * The steps that made a cell or changed its base, newest first. They write no decision, so this compares the base
 * before and after. A load runs all the steps together, and so is one entry, unless the file had that value before.
 */
export async function readCellSteps(store: Store, table: TableHead, cell: CellAddress) {
  const versions = table.layouts.flatMap(({ version, columns, rowsAt }) => {
    const own = columns.find(({ id }) => id === cell.columnId);
    return version <= table.version && own && (own.baseAt === version || rowsAt === version) ? version : [];
  });
  if (versions.length === 0) return [];
  const { db } = store;
  const changesets = await db.changeset.findMany({
    where: { tableId: table.id, version: { in: versions } },
    orderBy: { version: 'desc' },
    include: { author: true },
  });
  const [undone, hidden] = [
    await readUndoneVersions(db, table.id, table.version),
    await readHiddenSteps(db, table, versions),
  ];
  const steps = [];
  for (const { version, kind, summary, author, createdAt } of changesets) {
    const now = atVersion(table, version);
    const [earlier, after] = [
      await baseIn(store, atVersion(table, version - 1), cell),
      await baseIn(store, now, cell),
    ];
    const before = kind === 'step' ? earlier : await baseIn(store, asFiled(now), cell);
    if (after === null || after === earlier || after === before) continue;
    const words = hidden.includes(version) ? 'A step that involves a column hidden from you' : summary;
    steps.push({
      version,
      summary: kind === 'step' ? words : 'The recipe’s steps ran on the file',
      author: author.name,
      at: createdAt.toISOString(),
      before,
      after,
      isUndone: undone.has(version),
    });
  }
  return steps;
}
