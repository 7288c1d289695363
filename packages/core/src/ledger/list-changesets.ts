import { z } from 'zod';
import { authorise } from '../access/authorise';
import { defineUseCase, field } from '../use-case';
import { UNDOABLE_KINDS } from './undo-changeset';

const PAGE_SIZE = 100;

/** The table's history, newest first. */
export const listChangesets = defineUseCase(
  z.object({ tableId: field.id, before: field.index.optional() }),
  async (context, { tableId, before }) => {
    await authorise(context, tableId, 'browse');
    const changesets = await context.db.changeset.findMany({
      where: { tableId, version: { lt: before } },
      orderBy: { version: 'desc' },
      take: PAGE_SIZE,
      include: { author: true, undoneBy: true },
    });
    const oldest = changesets.at(-1)?.version ?? 1;
    return {
      changesets: changesets.map(({ version, kind, summary, role, author, createdAt, undoneBy }) => ({
        version,
        kind,
        summary,
        role,
        author: author.name,
        at: createdAt.toISOString(),
        isUndone: undoneBy !== null,
        canUndo: undoneBy === null && UNDOABLE_KINDS.some((undoable) => undoable === kind),
      })),
      next: oldest > 1 ? oldest : null,
    };
  },
);
