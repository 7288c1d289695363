import { z } from 'zod';
import { placeOf } from '../../../cleaning/rules/visible-rules';
import type { DecisionKind, Prisma } from '../../../generated/client';
import { lookUp } from '../../../ledger/look-up';
import { preview } from '../../../plain-words';
import { cutAt } from '../../../platform/requests/page';
import type { Transaction } from '../../../platform/services/database';
import { defineUseCase } from '../../../platform/use-case';
import { AGES } from '../get-workload';
import { authoriseScope, scopeSchema } from '../scope';
import { readVisibleSources, sourceOf } from '../visible-sources';
import { CELL_QUERIES } from './cell-queries';
import { type FigureKey, figureKeySchema, figureSchema } from './figure';

const PAGE_SIZE = 50;
const MAX_CELLS = 100_000;

interface FoundCell {
  readonly columnId: number;
  readonly row: number;
  readonly at: Date | null;
  readonly isRight: boolean | null;
  readonly isFlag: boolean;
  /** More than one for a task on a whole pattern. */
  readonly cellCount: number;
  readonly before: string | null;
  readonly after: string | null;
  readonly verdict: DecisionKind | null;
  /** The validator, or whoever has the task. */
  readonly person: string | null;
  readonly key: FigureKey;
}

/** The values are those of the work where there is some, and else those that the validator saw. */
const describeCells = (db: Transaction, page: Prisma.Sql) => db.$queryRaw<FoundCell[]>`
  SELECT p."columnId", p.row, at, "isRight", "cellCount", key, d.kind::text AS verdict, u.name AS person,
         coalesce(own.kind = 'flagged', false) AS "isFlag",
         coalesce(r.before, own.value, v."oldValue") AS before,
         CASE WHEN own.value IS NULL THEN coalesce(v."rightValue", v."newValues"[1]) ELSE r.after END AS after
  FROM (SELECT *, row_number() OVER () FROM (${page}) AS page)
    AS p ("columnId", row, at, "workVersion", "verdictVersion", "isRight", "userId", "cellCount", key, place)
  LEFT JOIN ${lookUp('Decision', 'p', 'p."workVersion"')} own ON true
  LEFT JOIN ${lookUp('Repair', 'p', 'own."repairVersion"')} r ON true
  LEFT JOIN ${lookUp('Verdict', 'p', 'p."verdictVersion"')} v ON true
  LEFT JOIN ${lookUp('Decision', 'p', 'p."verdictVersion"')} d ON true
  LEFT JOIN "Changeset" c ON (c."tableId", c.version) = (d."tableId", d.version)
  LEFT JOIN "User" u ON u.id = coalesce("userId", c."authorId")
  ORDER BY place`;

/** A page of the cells behind a figure. */
export const listFigureCells = defineUseCase(
  z.object({
    ...scopeSchema.shape,
    ...figureSchema.shape,
    after: figureKeySchema.optional(),
    limit: z
      .int()
      .min(1)
      .max(MAX_CELLS, 'That is over 100,000 cells. Choose a job or a shorter period.')
      .default(PAGE_SIZE),
  }),
  async (context, input) => {
    const { db } = context;
    const { factorId, userId, tableId, columnId, age } = input;
    const whole = await authoriseScope(context, input);
    const { tables } = whole;
    const sources = factorId === undefined ? [] : await readVisibleSources(db, whole);
    const source = factorId === undefined ? undefined : sourceOf(sources, factorId);
    const columnIds = whole.columnIds.filter(
      (id) => id === (columnId ?? id) && (!tableId || placeOf(tables, id).table.id === tableId),
    );
    const queries = CELL_QUERIES[input.show](
      { ...whole, columnIds },
      { ...input, source, finderIds: sources.flatMap(({ idsFor }) => idsFor.detect) },
    );
    const [[{ total }], found, person] = await Promise.all([
      db.$queryRaw<{ total: number }[]>(queries.total),
      describeCells(db, queries.page),
      userId ? db.user.findUnique({ where: { id: userId } }) : null,
    ]);
    const { items, next } = cutAt(found, input.limit, ({ key }) => key);
    return {
      total,
      next,
      /** Whom and what the figure is narrowed to, in words. */
      about: [
        source?.profile.name ?? person?.name,
        tables.find(({ id }) => id === tableId)?.name,
        columnId === undefined ? undefined : placeOf(tables, columnId).column.title,
        age === undefined ? undefined : AGES[age]?.name,
      ].flatMap((words) => words ?? []),
      cells: items.map(({ at, before, after, key: _, ...cell }) => {
        const { table, column } = placeOf(tables, cell.columnId);
        return {
          ...cell,
          tableId: table.id,
          tableName: table.name,
          columnTitle: column.title,
          at: at?.toISOString() ?? null,
          before: before && preview(before),
          after: after && preview(after),
        };
      }),
    };
  },
);
