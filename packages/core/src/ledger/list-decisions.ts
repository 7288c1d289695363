import { z } from 'zod';
import { authorise } from '../access/authorise';
import { roleFor } from '../access/permissions';
import type { Changeset, Decision, Flag, Verdict } from '../generated/client';
import { limitField } from '../platform/requests/page';
import { inForce } from '../platform/table/in-force';
import { field, type SignedInContext } from '../platform/use-case';
import { lookUp } from './look-up';

export const decisionPageSchema = z.object({
  tableId: field.id,
  after: z.object({ version: field.index, ...field.cell }).optional(),
  limit: limitField,
});

type Records = { report: Flag; verdict: Verdict };

type Listed<Record> = Pick<Decision, 'version' | 'columnId' | 'row' | 'value'> &
  Pick<Changeset, 'note' | 'createdAt'> & { id: string; name: string; record: Record };

/**
 * The cells of the reports or verdicts in force, oldest first, with one more than the limit if there is one. Only
 * an overseer gets other people's, as a second opinion must be blind.
 */
export async function listDecisions<Kind extends keyof Records>(
  context: SignedInContext,
  kind: Kind,
  { tableId, after, limit }: z.output<typeof decisionPageSchema>,
) {
  const { table, roles } = await authorise(context, tableId, 'browse');
  const authorId = roleFor('oversee', roles) ? null : context.actor.id;
  const { version = 0, columnId = 0, row = -1 } = after ?? {};
  const decisions = await context.db.$queryRaw<Listed<Records[Kind]>[]>`
    SELECT d.version, d."columnId", d.row, d.value, c.note, c."createdAt", u.id, u.name, to_json(own) AS record
    FROM "Changeset" c JOIN "User" u ON u.id = c."authorId"
    JOIN "Decision" d USING ("tableId", version)
    JOIN ${lookUp(kind === 'report' ? 'Flag' : 'Verdict', 'd', 'd.version')} own ON true
    WHERE "tableId" = ${tableId}::uuid AND c.version BETWEEN ${version} AND ${table.version} AND ${inForce('c')}
      AND c.kind = ${kind}::"ChangesetKind" AND c."authorId" = coalesce(${authorId}, c."authorId")
      AND d."columnId" = ANY (${table.columns.map(({ id }) => id)}::int[])
      AND (d.version, d."columnId", d.row) > (${version}::int, ${columnId}::int, ${row}::int)
    ORDER BY c.version, d."columnId", d.row LIMIT ${limit + 1}`;
  return {
    table,
    decisions: decisions.map(({ value, note, record, id, name, createdAt, ...cell }) => ({
      head: { ...cell, author: { id, name }, at: createdAt.toISOString() },
      value,
      note,
      record,
    })),
  };
}
