import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { type Changeset, ChangesetKind } from '../../generated/client';
import { readHiddenVersions } from '../../ledger/hidden-versions';
import { isUndoable, objectionTo } from '../../ledger/retract';
import { whereStanding } from '../../platform/table/in-force';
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
      include: { undos: { where: whereStanding() } },
    });
    const versions = found.slice(0, PAGE_SIZE).map(({ version }) => version);
    const described = await describeChangesets(context, table, versions);
    const hidden = await readHiddenVersions(db, table, versions);
    const mayRetract = (original: Changeset, undo?: Changeset) =>
      !objectionTo({ table, roles }, actor.id, {
        original,
        undo,
        touchesHidden: hidden.has(original.version),
      });
    return {
      version: table.version,
      changesets: found.slice(0, PAGE_SIZE).flatMap(({ undos: [undo], ...changeset }) => {
        const shown = described.get(changeset.version);
        if (!shown) return [];
        const isOriginal = isUndoable(changeset);
        return {
          ...shown,
          canUndo: isOriginal && !undo && mayRetract(changeset),
          canRedo: isOriginal && undo !== undefined && mayRetract(changeset, undo),
        };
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
