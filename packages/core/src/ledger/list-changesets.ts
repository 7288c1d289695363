import { z } from 'zod';
import { authorise } from '../access/authorise';
import { roleFor } from '../access/permissions';
import { mayQuoteHidden } from '../access/withheld';
import { defineUseCase, field } from '../use-case';
import { readHiddenVersions } from './hidden-versions';
import { UNDOABLE_KINDS } from './undo-changeset';

const PAGE_SIZE = 100;

/** The table's history, newest first. */
export const listChangesets = defineUseCase(
  z.object({ tableId: field.id, before: field.index.optional() }),
  async (context, { tableId, before }) => {
    const { db, actor } = context;
    const { table, roles } = await authorise(context, tableId, 'browse');
    const changesets = await db.changeset.findMany({
      where: { tableId, version: { lt: before } },
      orderBy: { version: 'desc' },
      take: PAGE_SIZE,
      include: { author: true, undoneBy: true, undone: true },
    });
    const hidden = await readHiddenVersions(
      db,
      table,
      changesets.map(({ version }) => version),
    );
    const oldest = changesets.at(-1)?.version ?? 1;
    return {
      changesets: changesets.map((changeset) => {
        const { version, kind, role, author, createdAt, undoneBy } = changeset;
        const about = changeset.undone ?? changeset;
        const isWithheld =
          (hidden.has(version) && about.kind !== 'label') ||
          (about.kind === 'review' && mayQuoteHidden(table, about.version)) ||
          (about.kind === 'settings' && table.hiddenColumns.length > 0);
        const mayUndo =
          roleFor(author.id === actor.id && kind !== 'program' ? 'undoOwn' : 'undoAny', roles) &&
          !hidden.has(version);
        return {
          ...{ version, kind, role },
          summary: isWithheld ? 'A change that may involve a column hidden from you' : changeset.summary,
          note: isWithheld ? null : changeset.note,
          author: author.name,
          at: createdAt.toISOString(),
          isUndone: undoneBy !== null,
          canUndo:
            Boolean(mayUndo) && undoneBy === null && UNDOABLE_KINDS.some((undoable) => undoable === kind),
        };
      }),
      next: oldest > 1 ? oldest : null,
    };
  },
);
