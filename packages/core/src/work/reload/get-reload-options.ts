import { type Column, countCodes, isBlank, keepRows, textsOf } from '@emend/table';
import { z } from 'zod';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { asFiled } from '../../platform/table/head';
import { LEFT_OUT, partsOf } from '../../platform/table/loads';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseReload } from '../../tables/reload/reload-request';
import { importInputSchema } from '../../tables/uploads/start-import';
import { readFinishedJobs } from './load-jobs';

/** The share of rows that have a value here which no other row has. */
function uniqueShare(column: Column): number {
  const [texts, codes] = [textsOf(column), column.codes];
  return (
    countCodes(column).filter((count, code) => count === 1 && !isBlank(texts.at(code))).length / codes.length
  );
}

/** What someone needs in order to map a new file on to the table and choose its key. */
export const getReloadOptions = defineUseCase(
  z.object({ tableId: field.id }),
  async (context, { tableId }) => {
    const table = asFiled((await authoriseReload(context, tableId)).table);
    const { ids } = await readPresentRows(context, table);
    const imports = await context.db.import.findMany({
      where: { tableId },
      omit: { rowIds: true, fileRowIds: true, setAside: true, comparison: true },
      include: { upload: true },
    });
    const files = imports.map((load) =>
      load.buildsOn ? { ...load, headers: load.fileHeaders, columnIds: load.fileColumnIds } : load,
    );
    const columns = table.columns.map(async ({ id, header, title }) => ({
      id,
      header,
      title,
      /** What other files have called it. */
      otherHeaders: files.flatMap(({ columnIds, headers }) => headers[columnIds.indexOf(id)] ?? []),
      uniqueShare: uniqueShare(keepRows(await readImportedColumn(context, table, id), ids)),
    }));
    const parts = partsOf(table.loads, table.load).flatMap(
      ({ version }) => files.find((file) => file.version === version) ?? [],
    );
    const { headers, settings, upload } = parts[parts.length - 1];
    return {
      columns: await Promise.all(columns),
      lastFile: {
        fileName: upload.name,
        header: [...headers],
        settings: importInputSchema.shape.settings.parse(settings),
      },
      leftOut: parts.flatMap(({ headers, columnIds }) =>
        headers.filter((_, place) => columnIds[place] === LEFT_OUT),
      ),
      finishedJobs: (await readFinishedJobs(context.db, tableId)).map(({ name }) => name),
    };
  },
);
