import { groupBy } from '@emend/table';
import { Prisma } from '../generated/client';
import type { CellAddress } from '../ledger/cells';
import { identify, PERSON_KEY, personFactor, readFactors, storeFactors } from '../ledger/factor-sets';
import { readEntries } from '../ledger/read-entries';
import type { Transaction } from '../services/database';
import { creditsOf } from './credits';

type TableVersion = { id: string; version: number };

async function rescoreColumn(tx: Transaction, table: TableVersion, columnId: number, rows: number[]) {
  const inRows = Prisma.sql`SELECT unnest(${rows}::int[])`;
  const cells = await readEntries(tx, { columnId, version: table.version, rows: inRows });
  const all = [...cells.values()].flat();
  const factorsOf = await readFactors(tx, all);
  const verdicts = groupBy(
    await tx.verdict.findMany({ where: { columnId, row: { in: rows } } }),
    ({ row }) => row,
  );
  const people = await tx.user.findMany({
    where: { id: { in: [...new Set(all.flatMap(({ personId }) => personId ?? []))] } },
  });
  const names = new Map(people.map(({ id, name }) => [id, name]));
  const credits = [...cells].flatMap(([row, entries]) =>
    creditsOf({
      entries,
      factorsOf,
      verdicts: new Map(verdicts.get(row)?.map((verdict) => [verdict.version, verdict])),
      personAs: (role, id) => personFactor(role, { id, name: names.get(id) ?? '' }),
    }).map((credit) => ({ ...credit, row })),
  );
  const factorIds = await storeFactors(
    tx,
    table.id,
    credits.map(({ factor }) => factor),
  );
  await tx.credit.deleteMany({ where: { columnId, row: { in: rows } } });
  await tx.credit.createMany({
    data: credits.map(({ factor, ...credit }) => ({
      ...credit,
      columnId,
      factorId: factorIds.get(identify(factor)) as number,
    })),
  });

  await tx.expertise.deleteMany({ where: { columnId } });
  await tx.$executeRaw`
    INSERT INTO "Expertise" ("userId", kind, "columnId", correct, judged)
    SELECT u.id, kind, "columnId", count(*) FILTER (WHERE "isRight"), count(*)
    FROM "Credit" JOIN "Factor" f ON f.id = "factorId" JOIN "User" u ON f.key = ${PERSON_KEY}::text || u.id
    WHERE "columnId" = ${columnId} GROUP BY u.id, kind, "columnId"`;
}

/** Works out the credits of these cells afresh, and everyone's expertise in their columns. The table must be locked. */
export async function rescoreCells(tx: Transaction, table: TableVersion, cells: readonly CellAddress[]) {
  for (const [columnId, inColumn] of groupBy(cells, ({ columnId }) => columnId)) {
    await rescoreColumn(
      tx,
      table,
      columnId,
      inColumn.map(({ row }) => row),
    );
  }
}

/** For the cells of a changeset that anybody has ever judged. */
export async function rescoreChangeset(tx: Transaction, table: TableVersion, version: number) {
  const cells = await tx.$queryRaw<CellAddress[]>`
    SELECT DISTINCT "columnId", row FROM "Decision" d JOIN "Verdict" USING ("columnId", row)
    WHERE d."tableId" = ${table.id}::uuid AND d.version = ${version}`;
  await rescoreCells(tx, table, cells);
}
