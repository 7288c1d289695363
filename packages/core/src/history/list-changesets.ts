import { z } from 'zod';
import { authorise } from '../access/authorise';
import { roleFor } from '../access/permissions';
import { ChangesetKind } from '../generated/client';
import { UNDOABLE_KINDS } from '../ledger/undo-changeset';
import { defineUseCase, field } from '../use-case';
import { describeChangesets } from './describe-changesets';

const PAGE_SIZE = 100;

/** The table's history, newest first, and everyone who has a part in it. */
export const listChangesets = defineUseCase(
  z.object({
    tableId: field.id,
    before: field.index.optional(),
    authorId: z.string().max(100).optional(),
    kind: z.enum(ChangesetKind).optional(),
  }),
  async (context, { tableId, before, authorId, kind }) => {
    const { db, actor } = context;
    const { table, roles } = await authorise(context, tableId, 'browse');
    const found = await db.changeset.findMany({
      where: { tableId, authorId, kind, version: { lt: before, lte: table.version } },
      orderBy: { version: 'desc' },
      take: PAGE_SIZE + 1,
      select: { version: true },
    });
    const versions = found.slice(0, PAGE_SIZE).map(({ version }) => version);
    const described = await describeChangesets(context, table, versions);
    return {
      version: table.version,
      changesets: [...described.values()].map(({ touchesHidden, authorId, ...changeset }) => {
        const { version, kind, undoneBy } = changeset;
        const isOwn = authorId === actor.id && kind !== 'program' && kind !== 'import';
        const isUndoable = version > 1 && !undoneBy && UNDOABLE_KINDS.some((undoable) => undoable === kind);
        const mayUndo = roleFor(isOwn ? 'undoOwn' : 'undoAny', roles) !== undefined && !touchesHidden;
        return { ...changeset, canUndo: isUndoable && mayUndo };
      }),
      next: found.length > PAGE_SIZE ? versions[PAGE_SIZE - 1] : null,
      people: await db.user.findMany({
        where: { changesets: { some: { tableId } } },
        orderBy: { name: 'asc' },
        select: { id: true, name: true },
      }),
    };
  },
);
