import clsx from 'clsx';
import { FileUp, Sparkles } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type DragEvent, useRef, useState } from 'react';
import { Button } from '@/ui/button';
import { call } from '@/ui/call';
import { ProgressBar } from '@/ui/progress-bar';
import { Notice, Spinner } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { FileChooser } from './file-chooser';
import { FromConnection } from './from-connection';
import { MAX_SIZE, uploadFile } from './upload-file';
import { useImportRun } from './use-import-run';

/** Takes a file, chosen or dropped, for this dataset. Without one, the file or the sample starts a new dataset. */
export function AddTable({ datasetId, isReference }: { datasetId?: string; isReference?: boolean }) {
  const noun = isReference ? 'reference table' : 'table';
  const router = useRouter();
  const chooser = useRef<HTMLInputElement>(null);
  const [sent, setSent] = useState(0);
  const [isOver, setIsOver] = useState(false);
  const upload = useAction({
    mutationFn: (file: File) => uploadFile(file, setSent),
    onMutate: () => setSent(0),
    onSuccess: ({ uploadId }) =>
      router.push(
        `/import/${uploadId}${datasetId ? `?dataset=${datasetId}` : ''}${isReference ? '&reference=true' : ''}`,
      ),
  });
  const sample = useAction({ mutationFn: () => call('importSample', {}), retry: false });
  const { run, isImporting } = useImportRun(sample.data?.runId);
  const isSampling = sample.isPending || isImporting;
  const isUploading = upload.isPending || upload.isSuccess;

  const send = (file: File | undefined) => file && !isUploading && upload.mutate(file);
  const onDrag = (event: DragEvent) => {
    event.preventDefault();
    setIsOver(event.type === 'dragover');
    if (event.type === 'drop') send(event.dataTransfer.files[0]);
  };

  return (
    <section
      aria-label={datasetId ? `Add a ${noun}` : 'Add a dataset'}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      className={clsx(
        'flex flex-col items-center rounded-xl border border-dashed px-6 py-9 text-center',
        isOver ? 'border-accent bg-accent-soft' : 'border-edge bg-panel',
      )}
    >
      <FileUp aria-hidden="true" className="size-6 text-muted" strokeWidth={1.5} />
      <p className="mt-3 max-w-full truncate font-medium text-base">
        {isUploading
          ? `Uploading ${upload.variables.name}`
          : `Drop a file here${datasetId ? ` to add a ${noun}` : ''}`}
      </p>
      <p className="text-muted">
        CSV, TSV, XLSX, XLS, ODS, JSON or Parquet, also in gzip or ZIP, up to {MAX_SIZE}. You see a preview
        before anything is imported.
      </p>
      <div className="mt-5 flex min-h-8 flex-wrap items-center justify-center gap-2">
        {isUploading ? (
          <ProgressBar label="Upload" fraction={sent} className="w-72" />
        ) : (
          <>
            <Button look={isReference ? 'plain' : 'primary'} onClick={() => chooser.current?.click()}>
              Choose a file
            </Button>
            {!isReference && <FromConnection datasetId={datasetId} />}
            {!datasetId && (
              <Button disabled={isSampling} onClick={() => sample.mutate()}>
                {isSampling ? <Spinner /> : <Sparkles />}
                Try the sample
              </Button>
            )}
          </>
        )}
      </div>
      <FileChooser ref={chooser} onChoose={send} />
      {run?.error && (
        <div className="mt-4">
          <Notice tone="bad">{run.error}</Notice>
        </div>
      )}
    </section>
  );
}
