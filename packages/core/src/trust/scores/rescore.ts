import { groupBy, valueAt } from '@emend/table';
import type { Changeset } from '../../generated/client';
import type { CellAddress } from '../../ledger/cells';
import type { LedgerWriter } from '../../ledger/changeset';
import {
  identify,
  PERSON_KEY,
  personFactor,
  readFactors,
  type StoredFactor,
  storeFactors,
} from '../../ledger/factor-sets';
import { lookUp } from '../../ledger/look-up';
import { readEntries } from '../../ledger/read-entries';
import { byImportedValue, type Entry } from '../../ledger/replay';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import type { Transaction } from '../../platform/services/database';
import { readHead } from '../../platform/table/head';
import { type CellRecord, creditsOf } from './credits';
import { outcomesOf } from './outcomes';
import { readValidatorRecords } from './validator-records';

type TableVersion = { id: string; version: number };

/** A transaction that holds the table's lock. */
type Locked = Pick<LedgerWriter, 'tx' | 'cache' | 'table'>;

/** A verdict says nothing of the work that was done on another imported value, so each value has a record of its own. */
async function splitByImportedValue(
  { tx, cache, table }: Locked,
  columnId: number,
  cells: Map<number, Entry[]>,
) {
  const wasReloaded = [...cells.values()].some((entries) => entries.some(({ kind }) => kind === 'reloaded'));
  const head = wasReloaded ? await readHead(tx, table.id) : null;
  const imported = head && (await readImportedColumn({ db: tx, cache }, head, columnId));
  return [...cells].flatMap(([row, live]) =>
    [
      ...groupBy(
        byImportedValue(live),
        ({ madeOn }) => madeOn ?? (imported && valueAt(imported, row)),
      ).values(),
    ].map((runs) => ({ row, entries: runs.flatMap(({ entries }) => entries) })),
  );
}

async function readRecords(locked: Locked, columnId: number, rows: number[]) {
  const { tx, table } = locked;
  const cells = await readEntries(tx, {
    columnId,
    version: table.version,
    rows,
  });
  const all = [...cells.values()].flat();
  const [factorsOf, judged, people] = await Promise.all([
    readFactors(tx, all),
    tx.verdict.findMany({ where: { columnId, row: { in: rows } } }),
    tx.user.findMany({ where: { id: { in: [...new Set(all.flatMap(({ personId }) => personId ?? []))] } } }),
  ]);
  const verdicts = groupBy(judged, ({ row }) => row);
  const names = new Map(people.map(({ id, name }) => [id, name]));
  const runs = await splitByImportedValue(locked, columnId, cells);
  return runs.map(({ row, entries }): CellRecord<StoredFactor> & { row: number } => ({
    row,
    entries,
    factorsOf,
    verdicts: new Map(verdicts.get(row)?.map((verdict) => [verdict.version, verdict])),
    personAs: (role, id) => personFactor(role, { id, name: names.get(id) ?? '' }),
  }));
}

/** Gives a score its cell, its verdict's time and its jobs, which dashboards filter by. */
async function placer(
  tx: Transaction,
  table: TableVersion,
  columnId: number,
  records: readonly CellRecord[],
) {
  const versions = [...new Set(records.flatMap(({ verdicts }) => [...verdicts.keys()]))];
  const changesets = await tx.changeset.findMany({ where: { tableId: table.id, version: { in: versions } } });
  const times = new Map(changesets.map(({ version, createdAt }) => [version, createdAt]));
  return <Score extends { workVersion: number; verdictVersion: number }>(
    { row, entries }: CellRecord & { row: number },
    score: Score,
  ) => {
    const { workVersion, verdictVersion } = score;
    const involved = entries.filter(({ version }) => version === workVersion || version === verdictVersion);
    const jobRunIds = [...new Set(involved.flatMap((entry) => entry.jobRunIds))];
    return { ...score, columnId, row, jobRunIds, at: times.get(verdictVersion) as Date };
  };
}

async function rescoreColumn(locked: Locked, columnId: number, rows: number[]) {
  const { tx, table } = locked;
  const records = await readRecords(locked, columnId, rows);
  const place = await placer(tx, table, columnId, records);
  const credits = records.flatMap((record) => creditsOf(record).map((credit) => place(record, credit)));
  // A validator's factor gives them a page, from which they can be suspended.
  const validators = records.flatMap(({ entries, personAs }) =>
    entries.flatMap(({ isVerdict, personId }) =>
      isVerdict && personId ? personAs('validator', personId) : [],
    ),
  );
  const factorIds = await storeFactors(tx, table.id, [...credits.map(({ factor }) => factor), ...validators]);
  const where = { columnId, row: { in: rows } };
  const [{ count: formerCount }] = await Promise.all([
    tx.credit.deleteMany({ where }),
    tx.outcome.deleteMany({ where }),
  ]);
  await tx.credit.createMany({
    data: credits.map(({ factor, ...credit }) => ({
      ...credit,
      factorId: factorIds.get(identify(factor)) as number,
    })),
  });
  await tx.outcome.createMany({
    data: records.flatMap((record) => outcomesOf(record).map((outcome) => place(record, outcome))),
  });

  // Each of these reads the whole column's scores, so neither is done for cells that have no part in it.
  if (formerCount + credits.length > 0) {
    await tx.expertise.deleteMany({ where: { columnId, kind: { not: 'validate' } } });
    await tx.$executeRaw`
      INSERT INTO "Expertise" ("userId", kind, "columnId", correct, judged)
      SELECT u.id, kind, "columnId", sum(correct), sum(judged) FROM (
        SELECT "factorId", kind, "columnId", count(*) FILTER (WHERE "isRight") AS correct, count(*) AS judged
        FROM "Credit" WHERE "columnId" = ${columnId} AND kind <> 'validate' GROUP BY 1, 2, 3) own
      JOIN "Factor" f ON f.id = "factorId" JOIN "User" u ON f.key = ${PERSON_KEY}::text || u.id GROUP BY 1, 2, 3`;
  }
  if (records.some(({ verdicts }) => verdicts.size > 1)) {
    await tx.expertise.deleteMany({ where: { columnId, kind: 'validate' } });
    await tx.expertise.createMany({ data: await readValidatorRecords(tx, { columnIds: [columnId] }) });
  }
}

/** Within what one statement can name. */
const ROWS_AT_ONCE = 5000;

/** Works out the scores of these cells afresh, and everyone's expertise in their columns.  */
export async function rescoreCells(locked: Locked, cells: readonly CellAddress[]) {
  for (const [columnId, inColumn] of groupBy(cells, (cell) => cell.columnId)) {
    for (let start = 0; start < inColumn.length; start += ROWS_AT_ONCE) {
      await rescoreColumn(
        locked,
        columnId,
        inColumn.slice(start, start + ROWS_AT_ONCE).map(({ row }) => row),
      );
    }
  }
}

/** For the cells of a changeset that anybody has ever judged. */
export async function rescoreChangeset(locked: Locked, { version, kind }: Changeset) {
  // A load changes no score, and its file must not be cached before it is committed.
  if (kind === 'import') return;
  const { tx, table } = locked;
  const cells = await tx.$queryRaw<CellAddress[]>`
    SELECT DISTINCT d."columnId", d.row FROM "Decision" d JOIN ${lookUp('Verdict', 'd')} v ON true
    WHERE d."tableId" = ${table.id}::uuid AND d.version = ${version}`;
  await rescoreCells(locked, cells);
}
