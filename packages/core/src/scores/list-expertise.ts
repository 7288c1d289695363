import { quality, shareOfValidatedWork } from '@emend/policy';
import { z } from 'zod';
import { asSeenBy, authoriseDataset } from '../access/authorise';
import { readHeads } from '../snapshot/head';
import { defineUseCase, field } from '../use-case';

/** Each person's record, by kind of task and column. Work that nobody has judged is not listed. */
export const listExpertise = defineUseCase(
  z.object({ datasetId: field.id }),
  async (context, { datasetId }) => {
    const { db } = context;
    const { roles } = await authoriseDataset(context, datasetId, 'oversee');
    const columns = (await readHeads(db, datasetId)).flatMap((table) =>
      asSeenBy(table, roles).columns.map(({ id, title }) => ({
        columnId: id,
        columnTitle: title,
        tableName: table.name,
      })),
    );
    const columnIds = columns.map(({ columnId }) => columnId);
    const [records, validated] = await Promise.all([
      db.expertise.findMany({
        where: { columnId: { in: columnIds } },
        include: { user: true },
        orderBy: { user: { name: 'asc' } },
      }),
      db.$queryRaw<{ columnId: number; cells: number }[]>`
      SELECT v."columnId", count(DISTINCT v.row)::int AS cells
      FROM "Verdict" v JOIN "Column" c ON c.id = v."columnId"
      WHERE v."columnId" = ANY (${columnIds}::int[])
        AND NOT EXISTS (SELECT FROM "Changeset" WHERE "tableId" = c."tableId" AND undoes = v.version)
      GROUP BY v."columnId"`,
    ]);
    return columns.flatMap((column) => {
      const cells = validated.find(({ columnId }) => columnId === column.columnId)?.cells ?? 0;
      return records
        .filter(({ columnId }) => columnId === column.columnId)
        .map(({ userId, user, kind, correct, judged }) => ({
          ...{ userId, name: user.name, kind, ...column, correct, judged },
          quality: quality({ correct, judged }),
          shareOfValidated: shareOfValidatedWork(correct, cells),
        }));
    });
  },
);
