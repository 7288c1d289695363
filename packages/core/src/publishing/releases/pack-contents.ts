import { type Action, type Decision, type LoadedFile, type PackContents, Replay } from '@emend/audit';
import { valueAt } from '@emend/table';
import type { Release } from '../../generated/client';
import { readFactors } from '../../ledger/factor-sets';
import { lookUp } from '../../ledger/look-up';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readImportRows, readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';
import { LEFT_OUT } from '../../platform/table/loads';
import { uploadedBytes } from '../../tables/uploads/open-upload';
import { importInputSchema } from '../../tables/uploads/start-import';
import { explain, nameRepairers, readActions } from '../exports/authorship';
import type { Edition } from '../exports/edition';
import { readWholeRows } from '../exports/whole-rows';

const DECISIONS_PER_QUERY = 20_000;

/** Ranges of versions with about so many decisions, but for a changeset that has more by itself. */
async function* versionRanges({ db }: Services, { id: tableId, version }: TableHead) {
  const counts = await db.decision.groupBy({
    by: ['version'],
    where: { tableId, version: { lte: version } },
    orderBy: { version: 'asc' },
    _count: true,
  });
  let [from, size] = [1, 0];
  for (const { version: to, _count } of counts) {
    size += _count;
    if (size < DECISIONS_PER_QUERY) continue;
    yield [from, to];
    [from, size] = [to + 1, 0];
  }
  yield [from, version];
}

interface StoredDecision extends Omit<Decision, 'by' | 'why' | 'isApproved'> {
  readonly isAutomatic: boolean;
  readonly reason: string | null;
  readonly factorSetId: number | null;
}

async function* readDecisions(services: Services, edition: Edition, actions: readonly Action[]) {
  const { db } = services;
  for await (const [from, to] of versionRanges(services, edition.table)) {
    // What is taken back is as in `takenBackIn`.
    const stored = await db.$queryRaw<StoredDecision[]>`
      SELECT d.version, d.row + 1 AS row, col.position + 1 AS "column", d.kind::text, d.value, d."isAutomatic",
             coalesce(r.reason, r.pattern) AS reason, r."factorSetId",
             CASE WHEN d.kind IN ('applied', 'confirmed') THEN '{}' ELSE ARRAY(
               SELECT w.version FROM "Decision" w
               JOIN ${lookUp('Repair', 'w', 'w."repairVersion"')} wr ON true
               WHERE (w."columnId", w.row) = (d."columnId", d.row) AND w.version < d.version AND w.kind = 'applied'
                 AND CASE WHEN d.kind = 'withdrawn' THEN w.version = ANY (d.withdraws) ELSE wr.version = r.version END
               ORDER BY w.version) END AS "takesBack"
      FROM "Decision" d JOIN "Column" col ON col.id = d."columnId"
      LEFT JOIN ${lookUp('Repair', 'd', 'd."repairVersion"')} r ON true
      WHERE d."tableId" = ${edition.table.id}::uuid AND d.version BETWEEN ${from} AND ${to}
        AND d.kind IN ('applied', 'confirmed', 'overturned', 'returned', 'withdrawn')
      ORDER BY d.version, col.position, d.row`;
    const factorsOf = await readFactors(db, stored);
    const makers = new Map<string, string>();
    yield stored.map(({ version, row, column, kind, value, takesBack, ...source }): Decision => {
      const [action, isWrite] = [actions[version - 1], kind === 'applied'];
      const key = `${action.kind}/${source.factorSetId}`;
      if (!makers.has(key)) makers.set(key, nameRepairers(edition, factorsOf(source), action));
      const by = (isWrite && makers.get(key)) || action.by;
      const why = explain(action, isWrite ? source.reason : null);
      const isApproved = action.kind !== 'program' && !source.isAutomatic;
      return { version, row, column, kind, value, takesBack, by, why, isApproved };
    });
  }
}

/** The file that was loaded at `version`, as it was stored. */
async function openLoad(services: Services, head: TableHead, version: number): Promise<LoadedFile> {
  const table = { ...head, load: atVersion(head, version).load };
  const { mask } = await readPresentRows(services, table);
  const columns = await Promise.all(
    table.everyColumn.map(({ id }) => readImportedColumn(services, table, id)),
  );
  return {
    has: (row) => mask[row - 1] === 1,
    valueAt: (row, column) => valueAt(columns[column - 1], row - 1),
  };
}

async function readOriginals(services: Services, table: TableHead): Promise<PackContents['originals']> {
  const imports = await services.db.import.findMany({
    where: { tableId: table.id, version: { lte: table.version } },
    orderBy: { version: 'asc' },
    select: { version: true, settings: true, headers: true, columnIds: true, upload: true },
  });
  return imports.map(({ version, settings, headers, columnIds, upload }) => ({
    version,
    name: upload.name,
    // In an order of our own, which the fingerprint can rely on.
    settings: Object.fromEntries(
      Object.entries(importInputSchema.shape.settings.parse(settings)).sort(([a], [b]) => (a < b ? -1 : 1)),
    ),
    columns: columnIds.map((id, place) => ({
      header: headers[place],
      column: id === LEFT_OUT ? null : table.everyColumn.findIndex((column) => column.id === id) + 1,
    })),
    sha256: upload.sha256 as string,
    bytes: () => uploadedBytes(services, upload.id),
    rows: async () => (await readImportRows(services.db, table.id, version)).map((row) => row + 1),
  }));
}

export type ReleaseFacts = Pick<
  Release,
  'name' | 'note' | 'authorId' | 'createdAt' | 'version' | 'rowCount' | 'changedCount' | 'unresolvedCount'
>;

/** The edition must have every column. */
export async function readPackContents(
  services: Services,
  edition: Edition,
  { name, note, authorId, createdAt, version, rowCount, changedCount, unresolvedCount }: ReleaseFacts,
): Promise<PackContents> {
  const { table, naming } = edition;
  const actions = await readActions(services, edition);
  const replay = new Replay(actions, (version) => openLoad(services, table, version));
  return {
    release: {
      table: naming.tableName,
      name,
      note,
      by: naming.people[authorId],
      at: createdAt.toISOString(),
      version,
      rowCount,
      changedCount,
      unresolvedCount,
    },
    originals: await readOriginals(services, table),
    actions,
    changes: (await replay.play(readDecisions(services, edition, actions))).changes,
    released: await readWholeRows(services, table),
  };
}
