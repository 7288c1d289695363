import { type Action, type Decision, type LoadedFile, type PackContents, Replay } from '@emend/audit';
import { valueAt } from '@emend/table';
import { memoWeakly } from '@emend/values';
import type { Release } from '../../generated/client';
import { readFactors } from '../../ledger/factor-sets';
import { lookUp } from '../../ledger/look-up';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readImportRows, readPresentRows, unpackRowIds } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';
import { layoutAt } from '../../platform/table/layouts';
import { LEFT_OUT } from '../../platform/table/loads';
import { uploadedBytes } from '../../tables/uploads/open-upload';
import { importInputSchema } from '../../tables/uploads/start-import';
import { explain, nameRepairers, readActions } from '../exports/authorship';
import type { Edition } from '../exports/edition';
import { readWholeRows } from '../exports/whole-rows';
import { numberOf, readPackLayouts, withSortedKeys } from './pack-layouts';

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
  /** Whose decision a step has carried here. */
  readonly carriedFor: string | null;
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
             CASE WHEN d."carriedFrom" <> '{}' THEN d."authorId" END AS "carriedFor",
             CASE WHEN d.kind IN ('applied', 'confirmed') THEN '{}' ELSE ARRAY(
               SELECT w.version FROM "Decision" w
               LEFT JOIN ${lookUp('Repair', 'w', 'w."repairVersion"')} wr ON true
               WHERE (w."columnId", w.row) = (d."columnId", d.row) AND w.version < d.version
                 AND CASE WHEN d.kind = 'withdrawn' THEN w.kind IN ('applied', 'confirmed') AND w.version = ANY (d.withdraws)
                          ELSE w.kind = 'applied' AND wr.version = r.version END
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
      const approver = source.carriedFor ? edition.naming.people[source.carriedFor] : undefined;
      const by = (isWrite && makers.get(key)) || (approver ?? action.by);
      const why = explain(action, isWrite ? source.reason : null);
      const isApproved = action.kind !== 'program' && !source.isAutomatic;
      return { version, row, column, kind, value, takesBack, by, why, isApproved, approver };
    });
  }
}

const rowNumbers = memoWeakly((ids: Uint32Array) => ids.map((row) => row + 1));

/** The file that was loaded at one version, in the layout of another, as it was stored. */
async function openBase(
  services: Services,
  head: TableHead,
  load: number,
  laidOutAt = 0,
): Promise<LoadedFile> {
  const layout = layoutAt(head.layouts, laidOutAt);
  const table = { ...head, load: atVersion(head, load).load, layout };
  const { mask, inFileOrder } = await readPresentRows(services, table);
  const columns = await Promise.all(
    table.everyColumn.map(({ id }) => readImportedColumn(services, table, id)),
  );
  const numbers = layout?.columns.map(({ id }) => numberOf(table, id));
  return {
    rows: rowNumbers(inFileOrder),
    laidOut: numbers && new Map(numbers.map((column) => [column, columns[column - 1]])),
    has: (row) => mask[row - 1] === 1,
    valueAt: (row, column) => valueAt(columns[column - 1], row - 1),
  };
}

async function readOriginals(services: Services, table: TableHead): Promise<PackContents['originals']> {
  const { db } = services;
  const imports = await db.import.findMany({
    where: { tableId: table.id, version: { lte: table.version } },
    orderBy: { version: 'asc' },
    omit: { rowIds: true, setAside: true, comparison: true },
    include: { upload: true },
  });
  return imports.map(({ version, settings, buildsOn, fileRowIds, upload, ...stored }) => {
    const [headers, columnIds] = buildsOn
      ? [stored.fileHeaders, stored.fileColumnIds]
      : [stored.headers, stored.columnIds];
    return {
      version,
      name: upload.name,
      settings: withSortedKeys(importInputSchema.shape.settings.parse(settings)),
      columns: columnIds.map((id, place) => ({
        header: headers[place],
        column: id === LEFT_OUT ? null : numberOf(table, id),
      })),
      buildsOn: buildsOn ?? undefined,
      sha256: upload.sha256 as string,
      bytes: () => uploadedBytes(services, upload.id),
      rows: async () =>
        rowNumbers(fileRowIds ? unpackRowIds(fileRowIds) : await readImportRows(db, table.id, version)),
    };
  });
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
  const laidOut = await readPackLayouts(services, table);
  const versions = laidOut.layouts.map(({ version }) => version);
  const replay = new Replay(actions, (load, layout) => openBase(services, table, load, layout), versions);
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
    ...laidOut,
    changes: (await replay.play(readDecisions(services, edition, actions))).changes,
    released: await readWholeRows(services, table),
  };
}
