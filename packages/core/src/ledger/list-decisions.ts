import { z } from 'zod';
import { authorise } from '../access/authorise';
import { roleFor } from '../access/permissions';
import type { Prisma } from '../generated/client';
import { limitField } from '../platform/requests/page';
import { whereInForce } from '../platform/table/in-force';
import { field, type SignedInContext } from '../platform/use-case';

export const decisionPageSchema = z.object({
  tableId: field.id,
  after: z.object({ version: field.index, ...field.cell }).optional(),
  limit: limitField,
});

/**
 * The cells of the reports or verdicts in force, oldest first, with one more than the limit if there is one. Only
 * an overseer gets other people's, as a second opinion must be blind.
 */
export async function listDecisions(
  context: SignedInContext,
  kind: 'report' | 'verdict',
  { tableId, after, limit }: z.output<typeof decisionPageSchema>,
) {
  const { table, roles } = await authorise(context, tableId, 'browse');
  const authorId = roleFor('oversee', roles) ? undefined : context.actor.id;
  const later: Prisma.DecisionWhereInput[] | undefined = after && [
    { version: { gt: after.version } },
    { version: after.version, columnId: { gt: after.columnId } },
    { version: after.version, columnId: after.columnId, row: { gt: after.row } },
  ];
  const decisions = await context.db.decision.findMany({
    where: {
      tableId,
      version: { gte: after?.version, lte: table.version },
      columnId: { in: table.columns.map(({ id }) => id) },
      changeset: { kind, authorId, ...whereInForce() },
      [kind === 'report' ? 'flag' : 'verdict']: { isNot: null },
      OR: later,
    },
    orderBy: [{ version: 'asc' }, { columnId: 'asc' }, { row: 'asc' }],
    take: limit + 1,
    include: { flag: true, verdict: true, changeset: { include: { author: true } } },
  });
  return {
    table,
    decisions: decisions.map(({ version, columnId, row, value, flag, verdict, changeset }) => {
      const { author, createdAt, note } = changeset;
      const made = { author: { id: author.id, name: author.name }, at: createdAt.toISOString() };
      return { head: { version, columnId, row, ...made }, value, note, flag, verdict };
    }),
  };
}
