import { z } from 'zod';
import { authoriseView, tableFields } from '../../cleaning/explore/authorise-view';
import { defineUseCase, field } from '../../platform/use-case';
import { findRelease } from '../releases/find-release';
import { editionOf } from './edition';
import { readUpload, restFor } from './original';

/** What a download of this version or release can give back of the file that was uploaded. */
export const getDownloadOptions = defineUseCase(
  z.object({ ...tableFields, releaseId: field.id.optional() }),
  async (context, { releaseId, ...wanted }) => {
    const head = await authoriseView(context, wanted);
    const edition = releaseId ? editionOf(head, await findRelease(context, head, releaseId)) : undefined;
    const { name, format, isXlsm, settings } = await readUpload(context, edition?.table ?? head);
    return {
      fileName: name,
      format,
      isXlsm,
      separator: settings.separator,
      encoding: settings.encoding,
      isAllText: edition !== undefined && !edition.naming.usesOriginal,
      rest: await restFor(context, edition?.table ?? head, edition !== undefined),
    };
  },
);
