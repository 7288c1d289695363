'use client';

import { useQuery } from '@tanstack/react-query';
import { parseAsBoolean, useQueryState } from 'nuqs';
import { useState } from 'react';
import { TopBar } from '@/features/access/accounts/top-bar';
import { Button, LinkButton } from '@/ui/button';
import { call, query } from '@/ui/call';
import { Checklist, TextField } from '@/ui/fields';
import { ProgressBar } from '@/ui/progress-bar';
import { Notice } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { FilePreview } from './file-preview';
import { rememberedImports, rememberImport } from './remembered-imports';
import { useFilePreview } from './use-file-preview';
import { useImportRun } from './use-import-run';
import { useSheetChoices } from './use-sheet-choices';

function ImportForm({ uploadId, datasetId }: { uploadId: string; datasetId?: string }) {
  const [earlier] = useState(rememberedImports);
  const preview = useFilePreview(uploadId, earlier);
  const { settings } = preview;
  const { file, reading } = preview.request.data ?? {};
  const sheets = useSheetChoices(preview);
  const [typedName, setTypedName] = useQueryState('name');
  // In the address, so that a reload goes on following the import.
  const [runId, setRunId] = useQueryState('run');
  const [isReference] = useQueryState('reference', parseAsBoolean.withDefault(false));
  const home = datasetId ? `/datasets/${datasetId}` : '/';
  const { run, isImporting } = useImportRun(runId, isReference ? `${home}/rules` : undefined);
  const isSeveral = sheets.chosen.length > 1;
  const name = typedName ?? file?.name.replace(/\.\w+$/, '').slice(0, 200) ?? '';
  const start = useAction({
    mutationFn: () => call('startImport', { uploadId, datasetId, name, isReference, ...sheets.toImport }),
    onSuccess: (started) => {
      if (file && reading && sheets.isJustShown)
        rememberImport({ fileName: file.name, settings, header: reading.header });
      return setRunId(started.runId);
    },
  });
  const cancel = useAction({ mutationFn: () => call('cancelRun', { runId: runId ?? '' }) });

  return (
    <FilePreview
      preview={{ ...preview, choose: sheets.choose }}
      disabled={isImporting}
      onSubmit={() => start.mutateAsync()}
      notices={run?.error && <Notice tone="bad">{run.error} Nothing was imported.</Notice>}
      fields={
        !(isSeveral && datasetId) && (
          <TextField
            label={isReference ? 'Reference table name' : datasetId ? 'Table name' : 'Dataset name'}
            required
            maxLength={200}
            value={name}
            onChange={setTypedName}
          />
        )
      }
    >
      {sheets.names.length > 1 && (
        <fieldset disabled={isImporting} className="min-w-0">
          <Checklist
            legend="Import as tables"
            options={sheets.names.map((value) => ({ value, label: value }))}
            value={sheets.chosen}
            onChange={sheets.tick}
          />
        </fieldset>
      )}
      {isImporting ? (
        <div className="flex flex-col gap-2">
          <p role="status">{run?.stage ?? 'Starting the import'}…</p>
          <ProgressBar label="Import" fraction={run?.progress ?? 0} />
          <Button onClick={() => cancel.mutate()}>Cancel</Button>
        </div>
      ) : (
        <div className="mt-1 flex flex-col gap-2">
          <Button
            look="primary"
            type="submit"
            hotkey="mod+enter"
            disabled={!sheets.isReady || start.isPending}
          >
            {isSeveral ? `Import ${sheets.chosen.length} tables` : 'Import'}
          </Button>
          <LinkButton look="quiet" href={isReference ? `${home}/rules` : home}>
            Choose another file
          </LinkButton>
        </div>
      )}
    </FilePreview>
  );
}

export function ImportScreen({ uploadId }: { uploadId: string }) {
  const [datasetId] = useQueryState('dataset');
  const dataset = useQuery({
    ...query('getDataset', { datasetId: datasetId ?? '' }),
    enabled: Boolean(datasetId),
  });
  return (
    <>
      <TopBar title="Import" dataset={dataset.data} />
      <main className="flex min-h-0 flex-1">
        <ImportForm uploadId={uploadId} datasetId={datasetId ?? undefined} />
      </main>
    </>
  );
}
