import type { EarlierImport } from '@emend/api/files/earlier-import';
import { type ReadingSettings, readingSettingsSchema } from '@emend/formats/settings';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { parseAsJson, useQueryState } from 'nuqs';
import { query } from '@/ui/call';

/**
 * An upload's preview, and the settings to import it with. They start as those of the first of the `earlier`
 * imports that fits the file, and are otherwise detected. What is chosen is kept in the address.
 */
export function useFilePreview(uploadId: string, earlier: EarlierImport[]) {
  const [chosen, setChosen] = useQueryState('settings', parseAsJson(readingSettingsSchema));
  const request = useQuery({
    ...query('previewUpload', chosen ? { uploadId, settings: chosen } : { uploadId, earlier }),
    placeholderData: keepPreviousData,
  });
  return {
    request,
    settings: chosen ?? request.data?.settings ?? {},
    choose: (settings: ReadingSettings): void => void setChosen(settings),
    /** Whether what is on the screen was read with these settings, and has rows. */
    isReady: !request.isPlaceholderData && Boolean(request.data?.reading?.rows.length),
  };
}

export type FilePreviewState = ReturnType<typeof useFilePreview>;
