import { type Proposal, SURE } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { columnOf } from '../../platform/table/head';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { type ColumnView, readColumnView } from '../findings/column-view';

const PAGE_SIZE = 50;

/** Each distinct change is shown once before any is shown twice, so that a page says as much as it can. */
function inOrder(proposals: readonly Proposal[], view: ColumnView, order: 'typical' | 'oddest'): Proposal[] {
  const changes = new Map<string, { count: number }>();
  const ranked = proposals.map((proposal) => {
    const key = `${view.snapshot.current.codes[proposal.row]}/${proposal.after}`;
    const change = changes.get(key) ?? { count: 0 };
    changes.set(key, change);
    return { proposal, change, repeat: change.count++ };
  });
  ranked.sort((a, b) => {
    const commoner = b.change.count - a.change.count;
    const surer = b.proposal.confidence - a.proposal.confidence;
    return a.repeat - b.repeat || (order === 'typical' ? commoner || surer : -surer || -commoner);
  });
  return ranked.map(({ proposal }) => proposal);
}

/** Who made the column's newest decision, if that came after `since` and was not the actor. */
async function otherDecider(
  { db, actor }: SignedInContext,
  tableId: string,
  view: ColumnView,
  since: number,
) {
  let version = since;
  for (const { history } of view.snapshot.decided.values())
    version = Math.max(version, history.at(-1)?.version ?? 0);
  if (version === since) return null;
  const { author } = await db.changeset.findFirstOrThrow({
    where: { tableId, version },
    include: { author: true },
  });
  return author.id === actor.id ? null : author.name;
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
    const members = view.openProposals(pattern);
    const end = offset + PAGE_SIZE;
    return {
      // What a decision on this page is about.
      seen: { runId, basedOn: table.version },
      cellCount: members.length,
      decidedBy:
        members.length === 0 ? await otherDecider(context, tableId, view, listedAt ?? table.version) : null,
      sureCount: members.filter(({ confidence }) => confidence >= SURE).length,
      confidence: members.reduce((sum, { confidence }) => sum + confidence / members.length, 0),
      closed: unticked.filter((row) => view.openProposal(row)?.pattern !== pattern),
      proposals: inOrder(members, view, order)
        .slice(offset, end)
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
