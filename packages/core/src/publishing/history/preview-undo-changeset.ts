import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { lookUp } from '../../ledger/look-up';
import { readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import { RIGHT } from '../../ledger/snapshot/marks';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { retracting } from '../../ledger/undo-changeset';
import { preview, previewChange } from '../../plain-words';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { dryRun } from '../../platform/table/dry-run';
import type { TableHead } from '../../platform/table/head';
import { inForce } from '../../platform/table/in-force';
import { type Actor, defineUseCase, field } from '../../platform/use-case';
import { readBylines } from './describe-changesets';
import { type ColumnDifferences, readDifferences } from './differences';
import { versionField } from './paging';

const MAX_LISTED = 100;

/** By column and row, the newest later change that stands in each cell whose value a changeset set. */
const readOverwritten = ({ db }: Services, table: TableHead, version: number) => db.$queryRaw<
  { columnId: number; row: number; by: number }[]
>`
  SELECT d."columnId", d.row, max(later.version) AS by
  FROM "Decision" d JOIN ${lookUp('Decision', 'd')} later ON true
  WHERE d."tableId" = ${table.id}::uuid AND d.version = ${version} AND later.version > d.version
    AND later.version <= ${table.version} AND d.kind IN ('applied', 'overturned', 'returned', 'withdrawn')
    AND later.kind IN ('applied', 'overturned', 'returned', 'withdrawn', 'reloaded')
    AND ${inForce('later', table.version)}
  GROUP BY d."columnId", d.row ORDER BY d.row`;

/** What undoing `version` does in one column, which is how `before` became `after`. */
async function effectsIn(
  services: Services,
  { before, after, version }: { before: TableHead; after: TableHead; version: number },
  { column, rows }: ColumnDifferences,
  overwritten: readonly { row: number; by: number }[],
) {
  const old = await readColumn(services, before, column.id);
  const now = await readColumn(services, after, column.id);
  // The undo of a file can change every cell, and only a decided one can cost somebody their work.
  const described = rows.filter((row, place) => place < MAX_LISTED || old.decided.has(row));
  const changed = Array.from(described, (row) => {
    const [was, becomes] = [stateAt(old, row), stateAt(now, row)];
    const latest = (was.approval ?? was.write)?.version ?? 0;
    return { column, row, before: was.value, after: becomes.value, lapses: latest > version ? latest : null };
  });
  const changedRows = new Set(overwritten.length > 0 ? described : []);
  const kept = overwritten
    .filter(({ row }) => now.present[row] && !changedRows.has(row))
    .map(({ row, by }) => {
      const { value, write } = stateAt(now, row);
      const isLater = write && write.version > version && write.version <= before.version;
      return { column, row, value, by: isLater ? write.version : by };
    });
  return { changed, kept };
}

const titlesOnlyIn = (table: TableHead, other: TableHead) =>
  table.columns.flatMap(({ id, title }) => (other.columns.some((column) => column.id === id) ? [] : title));

/** The cells that people have answered since `version`, and that go with their column or row. */
async function countParked(services: Services, before: TableHead, after: TableHead, version: number) {
  if (before.loadedAt === after.loadedAt) return 0;
  const { mask } = await readPresentRows(services, after);
  let count = 0;
  for (const { id } of before.columns) {
    const stays = after.columns.some((column) => column.id === id);
    for (const [row, { approval }] of (await readColumn(services, before, id)).decided.marked(RIGHT))
      if (approval && approval.version > version && !(stays && mask[row])) count++;
  }
  return count;
}

async function describeUndo(services: Services, before: TableHead, after: TableHead, version: number) {
  const { columns, changedCount, added, removed } = await readDifferences(services, before, after);
  const overwritten = await readOverwritten(services, before, version);
  const effects = [];
  for (const differences of columns) {
    const own = overwritten.filter(({ columnId }) => columnId === differences.column.id);
    if (own.length + differences.rows.length === 0) continue;
    effects.push(await effectsIn(services, { before, after, version }, differences, own));
  }
  const [changed, kept] = [effects.flatMap(({ changed }) => changed), effects.flatMap(({ kept }) => kept)];
  const lapsed = changed.filter(({ lapses }) => lapses);
  // What would cost somebody their work must not be lost among the rest.
  const listed = [...lapsed, ...changed.filter(({ lapses }) => !lapses)].slice(0, MAX_LISTED);
  const listedKept = kept.slice(0, MAX_LISTED);
  const bylineOf = await readBylines(services, before, [
    ...listed.flatMap(({ lapses }) => lapses ?? []),
    ...listedKept.map(({ by }) => by),
  ]);
  return {
    version: before.version,
    addedCount: added.length,
    removedCount: removed.length,
    addedColumns: titlesOnlyIn(after, before),
    removedColumns: titlesOnlyIn(before, after),
    changedCount,
    lapsedCount: lapsed.length,
    keptCount: kept.length,
    parkedCount: await countParked(services, before, after, version),
    changed: listed.map(({ column, row, before, after, lapses }) => ({
      columnId: column.id,
      columnTitle: column.title,
      row,
      ...previewChange(before, after),
      /** A later decision on the value that goes. */
      lapses: lapses === null ? null : bylineOf(lapses),
    })),
    kept: listedKept.map(({ column, row, value, by }) => ({
      columnId: column.id,
      columnTitle: column.title,
      row,
      value: preview(value),
      by: bylineOf(by),
    })),
  };
}

export const tryingUndo = heavyWork(
  'preview-undo',
  (services, { actor, tableId, version }: { actor: Actor; tableId: string; version: number }) =>
    dryRun({ ...services, actor }, tableId, async (trial) => {
      const { table: before } = await authorise(trial, tableId, 'undoOwn');
      await retracting.compute(trial, {
        actor,
        tableId,
        version,
        verb: 'undo',
        idempotencyKey: randomUUID(),
      });
      const { table: after } = await authorise(trial, tableId, 'undoOwn');
      // The cells that later work keeps are the original's, also when this is a redo.
      const { undoes } = await trial.db.changeset.findFirstOrThrow({ where: { tableId, version } });
      return describeUndo(trial, before, after, undoes ?? version);
    }),
);

/**
 * What undoing a changeset, or an undo, would change, and which of its cells later work would keep. It is the undo itself, rolled
 * back, so it has the same refusals and the same consequences for replaced labels, linked rows and files.
 */
export const previewUndoChangeset = defineUseCase(
  z.object({ tableId: field.id, version: versionField }),
  async (context, { tableId, version }) => {
    const { table } = await authorise(context, tableId, 'undoOwn');
    return offload(context, tryingUndo, areLarge([table]), { actor: context.actor, tableId, version });
  },
);
