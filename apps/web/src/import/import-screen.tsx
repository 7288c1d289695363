'use client';

import { count } from '@emend/core/plain-words';
import type { CsvSettings } from '@emend/formats/settings';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { FileX } from 'lucide-react';
import { parseAsBoolean, useQueryState } from 'nuqs';
import { useState } from 'react';
import { call, query } from '@/client/call';
import { Button, LinkButton } from '@/controls/button';
import { TextField } from '@/controls/fields';
import { ProgressBar } from '@/controls/progress-bar';
import { Empty, Notice, Pending } from '@/controls/states';
import { TopBar } from '@/controls/top-bar';
import { PreviewTable } from './preview-table';
import { ReadingSettings } from './reading-settings';
import { useImportRun } from './use-import-run';

function fileSize(bytes: number): string {
  if (bytes < 1024) return count(bytes, 'byte');
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

function ImportForm({ uploadId, datasetId }: { uploadId: string; datasetId?: string }) {
  const [settings, setSettings] = useState<Partial<CsvSettings>>({});
  const [typedName, setTypedName] = useState<string>();
  // In the address, so that a reload goes on following the import.
  const [runId, setRunId] = useQueryState('run');
  const [isReference] = useQueryState('reference', parseAsBoolean.withDefault(false));
  const preview = useQuery({
    ...query('previewUpload', { uploadId, settings }),
    placeholderData: keepPreviousData,
  });
  const home = datasetId ? `/datasets/${datasetId}` : '/';
  const { run, isImporting } = useImportRun(runId, isReference ? `${home}/rules` : undefined);
  const start = useMutation({
    mutationFn: (name: string) => call('startImport', { uploadId, datasetId, name, settings, isReference }),
    onSuccess: (started) => setRunId(started.runId),
  });
  const cancel = useMutation({ mutationFn: () => call('cancelRun', { runId: runId ?? '' }) });
  if (!preview.data) return <Pending of={preview} />;

  const { file, reading, problem } = preview.data;
  const name = typedName ?? file.name.replace(/\.\w+$/, '').slice(0, 200);
  return (
    <main className="flex min-h-0 flex-1">
      <form
        className="flex w-80 shrink-0 flex-col gap-4 overflow-auto border-r bg-panel p-5"
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate(name);
        }}
      >
        <div>
          <h2 className="wrap-anywhere font-semibold text-base">{file.name}</h2>
          <p className="text-muted">{fileSize(file.byteLength)}</p>
        </div>
        <fieldset disabled={isImporting} className="flex flex-col gap-4">
          <TextField
            label={isReference ? 'Reference table name' : datasetId ? 'Table name' : 'Dataset name'}
            required
            maxLength={200}
            value={name}
            onChange={setTypedName}
          />
          <ReadingSettings chosen={settings} detected={reading?.settings} onChange={setSettings} />
        </fieldset>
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
              disabled={!reading?.rows.length || start.isPending}
            >
              Import
            </Button>
            <LinkButton look="quiet" href={isReference ? `${home}/rules` : home}>
              Choose another file
            </LinkButton>
          </div>
        )}
      </form>
      <div className="flex min-w-0 flex-1 flex-col gap-3 p-5">
        {run?.error && <Notice tone="bad">{run.error} Nothing was imported.</Notice>}
        {reading ? (
          <>
            <p className="text-muted">
              {reading.rows.length === 0
                ? 'The file has a header but no rows under it.'
                : `The first ${count(reading.rows.length, 'row')} of ${count(reading.titles.length, 'column')}, exactly as they will be read.`}
            </p>
            {reading.notes.map((note) => (
              <Notice key={note} tone="warn">
                {note}
              </Notice>
            ))}
            <PreviewTable {...reading} />
          </>
        ) : (
          <div role="alert" className="flex flex-1">
            <Empty icon={<FileX className="text-bad" />} title="This file cannot be read" text={problem} />
          </div>
        )}
      </div>
    </main>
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
      <ImportForm uploadId={uploadId} datasetId={datasetId ?? undefined} />
    </>
  );
}
