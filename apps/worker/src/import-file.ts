import type { Services } from '@emend/core';
import { extractSource, mapRefresh, publishImport, publishReload, readImportInput } from '@emend/core/worker';
import { FileError, lackOfMemoryToClean, readingSettingsSchema, readTable } from '@emend/formats';
import type { Handler } from './handler';

/** Of the progress bar. The rest is for storing the columns. */
const READING_SHARE = 0.8;

export const importFile =
  (services: Services): Handler =>
  async (run, { signal, onProgress }) => {
    const extracted = await extractSource(services, run, signal, (stage) =>
      onProgress({ stage, fraction: 0 }),
    );
    const input = await readImportInput(services, extracted);
    const tables = input.sheets ?? [input];

    async function* watchedBytes(place: number) {
      let bytesRead = 0;
      for await (const part of input.open()) {
        signal.throwIfAborted();
        const share = (place + bytesRead / input.byteLength) / tables.length;
        onProgress({ stage: 'Reading the file', fraction: READING_SHARE * share });
        bytesRead += part.length;
        yield part;
      }
    }

    async function read(place: number) {
      const settings = readingSettingsSchema.safeParse(tables[place].settings);
      if (!settings.success) throw new FileError(`${settings.error.issues[0].message}.`);
      const file = await readTable(watchedBytes(place), {
        name: input.upload.name,
        size: input.byteLength,
        settings: settings.data,
      });
      if (input.sheets && !file.sheets) throw new FileError('The file is not a workbook.');
      if (file.table.rowCount === 0) {
        throw new FileError(`The ${input.sheets ? 'sheet' : 'file'} has a header but no rows under it.`);
      }
      const lack = lackOfMemoryToClean(file.table);
      if (lack) throw new FileError(lack);
      return file;
    }

    const files = [];
    for (const [place, { settings }] of tables.entries()) {
      const nameSheet = (error: unknown) => {
        const isOfSheet = input.sheets && error instanceof FileError;
        throw isOfSheet ? new FileError(`Sheet “${settings.sheet}”: ${error.message}`) : error;
      };
      files.push(await read(place).catch(nameSheet));
    }
    onProgress({ stage: 'Storing the table', fraction: READING_SHARE });
    const reload = input.reload ?? (await mapRefresh(services, run, input, files[0].table.header));
    await (reload
      ? publishReload(services, run, input, reload, files[0])
      : publishImport(services, run, input, ...files));
  };
