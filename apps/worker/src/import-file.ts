import type { Services } from '@emend/core';
import { publishImport, publishReload, readImportInput } from '@emend/core/worker';
import { FileError, readingSettingsSchema, readTable } from '@emend/formats';
import type { Handler } from './handler';

/** Of the progress bar. The rest is for storing the columns. */
const READING_SHARE = 0.8;

export const importFile =
  (services: Services): Handler =>
  async (run, { signal, onProgress }) => {
    const input = await readImportInput(services, run);
    const settings = readingSettingsSchema.safeParse(input.settings);
    if (!settings.success) throw new FileError(`${settings.error.issues[0].message}.`);

    async function* watchedBytes() {
      let bytesRead = 0;
      for await (const part of input.bytes) {
        signal.throwIfAborted();
        onProgress({ stage: 'Reading the file', fraction: (READING_SHARE * bytesRead) / input.byteLength });
        bytesRead += part.length;
        yield part;
      }
    }
    const file = await readTable(watchedBytes(), { name: input.upload.name, settings: settings.data });
    if (file.table.rowCount === 0) throw new FileError('The file has a header but no rows under it.');
    onProgress({ stage: 'Storing the table', fraction: READING_SHARE });
    await (input.reload
      ? publishReload(services, run, input, input.reload, file)
      : publishImport(services, run, input, file));
  };
