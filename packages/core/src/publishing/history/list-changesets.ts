import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { type Action, roleFor } from '../../access/permissions';
import { ChangesetKind } from '../../generated/client';
import { isUndoable } from '../../ledger/undo-changeset';
import { defineUseCase, field } from '../../platform/use-case';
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
    const may = (action: Action) => roleFor(action, roles) !== undefined;
    const mayReload = may(table.isReference ? 'writeRules' : 'manage') && table.hiddenColumns.length === 0;
    return {
      version: table.version,
      changesets: [...described.values()].map(({ touchesHidden, ...changeset }) => {
        const { kind, authorId, undoneBy } = changeset;
        const isOwn = authorId === actor.id && kind !== 'program';
        const mayUndo =
          may(isOwn ? 'undoOwn' : 'undoAny') && !touchesHidden && (kind !== 'import' || mayReload);
        return { ...changeset, canUndo: mayUndo && !undoneBy && isUndoable(changeset) };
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
