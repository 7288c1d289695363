import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { columnOf, type TableHead } from '../../platform/table/head';
import { inForce } from '../../platform/table/in-force';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { readColumnView } from '../findings/column-view';
import { patternTotals } from '../findings/pattern-totals';
import { pageOfPattern } from './page-of-pattern';

const PAGE_SIZE = 50;

/** Who made the column's newest decision, if that came after `since` and was not the actor. */
async function otherDecider(
  { db, actor }: SignedInContext,
  table: TableHead,
  columnId: number,
  since: number,
) {
  const [author] = await db.$queryRaw<{ id: string; name: string }[]>`
    SELECT u.id, u.name FROM "Changeset" c JOIN "User" u ON u.id = c."authorId", LATERAL (
      SELECT FROM "Decision" WHERE "tableId" = c."tableId" AND version = c.version AND "columnId" = ${columnId}
        AND kind NOT IN ('undone', 'reloaded') LIMIT 1) touched
    WHERE c."tableId" = ${table.id}::uuid AND c.version > ${since} AND c.version <= ${table.version}
      AND ${inForce('c', table.version)}
    ORDER BY c.version DESC LIMIT 1`;
  return author && author.id !== actor.id ? author.name : null;
}

/** A page of one pattern's open proposals. */
export const listProposals = defineUseCase(
  z.object({
    tableId: field.id,
    runId: field.id.nullable(),
    columnId: field.index,
    pattern: z.string(),
    order: z.enum(['typical', 'oddest']),
    offset: field.index.default(0),
    /** Rows that the reviewer has unticked. The answer says which of them are no longer open. */
    unticked: z.array(field.index).default([]),
    /** The version at which the pattern was listed. */
    listedAt: field.index.optional(),
  }),
  async (context, { tableId, runId, columnId, pattern, order, offset, unticked, listedAt }) => {
    const { table } = await authorise(context, tableId, 'browse');
    const view = await readColumnView(context, table, runId, columnOf(table, columnId).id);
    const members = view.inPattern(pattern);
    const [total] = patternTotals(members);
    const end = offset + PAGE_SIZE;
    const page = await pageOfPattern(members, view.snapshot.current, order, offset, end);
    return {
      // What a decision on this page is about.
      seen: { runId, basedOn: table.version },
      cellCount: members.length,
      decidedBy:
        members.length === 0 ? await otherDecider(context, table, columnId, listedAt ?? table.version) : null,
      sureCount: total?.sureCount ?? 0,
      confidence: total ? total.expected / total.cellCount : 0,
      closed: unticked.filter((row) => members.placeOf(row) < 0),
      proposals: page
        .map((place) => members.at(place))
        .map(({ row, after, confidence, reason }) => ({
          row,
          before: view.valueAt(row),
          after,
          confidence,
          reason,
        })),
      next: end < members.length ? end : null,
    };
  },
);
