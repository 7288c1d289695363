import { type Context, Refusal, useCases } from '@emend/core';
import { mapByName, type Target } from '@emend/core/map-by-name';
import { preview } from '@emend/core/plain-words';
import type { ReadingSettings } from '@emend/formats';
import { previewUpload } from './files/preview-upload';

interface Choices {
  readonly uploadId: string;
  readonly settings?: ReadingSettings;
  readonly mapping?: Target[];
}

/** Fills in what a reload leaves out as the page would. But nobody is watching, so no column is placed by a guess. */
export async function planReload(context: Context, tableId: string, { uploadId, ...chosen }: Choices) {
  const known = await useCases.getReloadOptions(context, { tableId });
  const { settings, reading, problem } = await previewUpload(context, {
    uploadId,
    settings: chosen.settings,
    earlier: [known.lastFile],
  });
  if (!reading) throw new Refusal('invalid', problem);
  const mapping =
    chosen.mapping ??
    mapByName(reading.header, known).map((target, place) => {
      if (target !== undefined) return target;
      const title = preview(reading.titles[place]);
      throw new Refusal(
        'invalid',
        `The table has no column for “${title}”. Send a mapping to say where it goes.`,
      );
    });
  return { settings, mapping };
}
