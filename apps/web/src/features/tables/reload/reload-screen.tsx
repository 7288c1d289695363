'use client';

import { readingSettingsSchema } from '@emend/formats/settings';
import { useQuery } from '@tanstack/react-query';
import { FilePreview } from '@/features/tables/import/file-preview';
import { useFilePreview } from '@/features/tables/import/use-file-preview';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { Button, LinkButton } from '@/ui/button';
import { query } from '@/ui/call';
import { Pending } from '@/ui/states';
import { ReloadForm } from './reload-form';
import { useReloadChoices } from './use-reload-choices';

/** The file is read as the last one was. Its settings are shown first only if that does not work, or it has several sheets. */
function Steps({ uploadId, options }: { uploadId: string; options: Output<'getReloadOptions'> }) {
  const { href } = useTableState();
  const { lastFile } = options;
  const preview = useFilePreview(uploadId, [
    { ...lastFile, settings: readingSettingsSchema.parse(lastFile.settings) },
  ]);
  const [{ step }, keep] = useReloadChoices();
  const { file, reading, sheets } = preview.request.data ?? {};
  // Last month’s sheet may still be in this month’s workbook.
  const needsALook = step ? step === 'settings' : (sheets?.length ?? 0) > 1;
  if (preview.isReady && !needsALook && file && reading) {
    return (
      <ReloadForm
        {...{ uploadId, options }}
        settings={preview.settings}
        fileName={file.name}
        file={reading}
        onBack={() => keep({ step: 'settings' })}
      />
    );
  }
  const choose: typeof preview.choose = (settings) => {
    // Other settings give other columns.
    keep({ step: 'settings', mapping: null, key: null, trial: null });
    preview.choose(settings);
  };
  return (
    <FilePreview preview={{ ...preview, choose }} onSubmit={() => keep({ step: 'columns' })}>
      <div className="mt-1 flex flex-col gap-2">
        <Button look="primary" type="submit" hotkey="mod+enter" disabled={!preview.isReady}>
          Go on to the columns
        </Button>
        <LinkButton look="quiet" href={`${href}/loads`}>
          Choose another file
        </LinkButton>
      </div>
    </FilePreview>
  );
}

export function ReloadScreen({ uploadId }: { uploadId: string }) {
  const { id: tableId } = useTableState();
  // Read once, or the form would start afresh under the person's hands.
  const options = useQuery({
    ...query('getReloadOptions', { tableId }, uploadId),
    staleTime: Number.POSITIVE_INFINITY,
  });
  return options.data ? <Steps uploadId={uploadId} options={options.data} /> : <Pending of={options} />;
}
