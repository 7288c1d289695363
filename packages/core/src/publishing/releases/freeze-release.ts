import { hashPack } from '@emend/audit';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { tableFields } from '../../cleaning/explore/authorise-view';
import { readColumnViews } from '../../cleaning/findings/column-view';
import { NO_FINDINGS } from '../../cleaning/findings/read-findings';
import { announce } from '../../platform/events/announce';
import { Refusal } from '../../platform/refusal';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Transaction } from '../../platform/services/database';
import { atVersion, type TableHead } from '../../platform/table/head';
import { withTableLock } from '../../platform/table/lock-table';
import { type Actor, defineUseCase, field } from '../../platform/use-case';
import { unresolvedRows } from '../exports/cell-lists';
import { readEdition } from '../exports/edition';
import { readChanged } from '../exports/stepped-cells';
import { seesEveryColumn } from './find-release';
import { readPackContents } from './pack-contents';

async function refuseTakenName(db: Transaction, tableId: string, name: string): Promise<void> {
  if ((await db.release.count({ where: { tableId, name } })) > 0) {
    throw new Refusal('conflict', `This table already has a release called “${name}”.`);
  }
}

type Draft = { table: TableHead; actor: Actor; name: string; note: string | null };

/** All that a release stores, its hashes included. */
export const hashing = heavyWork('hash-release', async (services, { table, actor, name, note }: Draft) => {
  const edition = await readEdition(services, table);
  const views = await readColumnViews(services, table, edition.runId);
  const runId = views.every(({ findings }) => findings === NO_FINDINGS) ? null : edition.runId;
  const naming = { ...edition.naming, people: { ...edition.naming.people, [actor.id]: actor.name } };
  let changedCount = 0;
  for (const [place, { snapshot }] of views.entries())
    changedCount += (await readChanged(services, table, table.columns[place].id, snapshot)).rows.length;
  const facts = {
    name,
    note,
    authorId: actor.id,
    createdAt: new Date(),
    version: table.version,
    rowCount: table.rowCount,
    changedCount,
    unresolvedCount: views.reduce((sum, view) => sum + unresolvedRows(view).length, 0),
  };
  const hashes = await hashPack(await readPackContents(services, { table, runId, naming }, facts));
  return { ...facts, ...hashes, runId, naming };
});

/** Names a version for good: the one that the person was looking at, or else the newest. Work goes on meanwhile. */
export const freezeRelease = defineUseCase(
  z.object({ ...tableFields, name: field.name, note: field.note }),
  async (context, { tableId, at, name, note }) => {
    const { db, actor } = context;
    const { table: head, viewer } = await authorise(context, tableId, 'release');
    if (!(await seesEveryColumn(context, head, viewer))) {
      throw new Refusal('forbidden', 'A release holds every column, and some are hidden from you.');
    }
    await refuseTakenName(db, tableId, name);
    const table = atVersion(head, at ?? head.version);
    const { runId, ...contents } = await offload(context, hashing, areLarge([table]), {
      table,
      actor,
      name,
      note: note ?? null,
    });

    // Findings are cleared away under this lock too.
    return withTableLock(context, tableId, async (tx) => {
      await refuseTakenName(tx, tableId, name);
      if (runId && (await tx.findings.count({ where: { runId } })) === 0) {
        throw new Refusal(
          'conflict',
          'Newer proposals came in while the release was being frozen. Please try again.',
        );
      }
      const { id } = await tx.release.create({ data: { ...contents, tableId, runId } });
      await announce(tx, { kind: 'release.published', tableId, facts: { releaseId: id } });
      return { releaseId: id };
    });
  },
);
