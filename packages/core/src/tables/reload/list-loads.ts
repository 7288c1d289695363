import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { roleFor } from '../../access/permissions';
import { preview } from '../../plain-words';
import { whereStanding } from '../../platform/table/in-force';
import { partsOf } from '../../platform/table/loads';
import { defineUseCase, field } from '../../platform/use-case';
import { originOf } from '../connections/origin';
import { setAsideSchema } from '../uploads/publish-import';
import { showComparison } from './show-comparison';

const MAX_ROWS_SHOWN = 50;

/** What became of each of a table's files, newest first: rows read are rows loaded plus rows set aside. */
export const listLoads = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { table, roles } = await authorise(context, tableId, 'browse');
  const imports = await context.db.import.findMany({
    where: { tableId, version: { lte: table.version } },
    orderBy: { version: 'desc' },
    omit: { rowIds: true, fileRowIds: true },
    include: { upload: true, changeset: { include: { author: true, undos: { where: whereStanding() } } } },
  });
  // Notes and rows set aside quote the file as it came, with all its columns.
  const seesAll = table.hiddenColumns.length === 0;
  const parts = partsOf(table.loads, table.load);
  const comparisons = await Promise.all(
    imports.map(({ comparison }) => showComparison(context.db, comparison, table)),
  );
  return {
    canReload: seesAll && roleFor(table.isReference ? 'writeRules' : 'manage', roles) !== undefined,
    loads: imports.map(({ version, upload, changeset, rowCount, notes, ...stored }, place) => {
      const setAside = setAsideSchema.parse(stored.setAside);
      return {
        version,
        rowCount: stored.fileRowCount ?? rowCount,
        fileName: upload.name,
        author: changeset.author.name,
        at: changeset.createdAt.toISOString(),
        isUndone: changeset.undos.length > 0,
        isInForce: version === table.load.version,
        /** The file in force builds on it. */
        isBuiltOn: parts.slice(0, -1).some((part) => part.version === version),
        comparison: comparisons[place],
        // An extract is Emend's own file, and its nulls are nothing odd.
        notes: seesAll && !originOf(upload)?.shape ? notes : [],
        setAsideCount: setAside.length,
        setAside: setAside
          .slice(0, seesAll ? MAX_ROWS_SHOWN : 0)
          .map(({ line, fields }) => ({ line, text: preview(fields.join(' | ')) })),
      };
    }),
  };
});
