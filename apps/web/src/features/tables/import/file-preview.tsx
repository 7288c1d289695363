import { counted } from '@emend/text/words';
import clsx from 'clsx';
import { FileX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty, Notice, Pending } from '@/ui/states';
import { useForm } from '@/ui/use-form';
import { PreviewTable } from './preview-table';
import { SettingsFields } from './settings-fields';
import type { FilePreviewState } from './use-file-preview';

function fileSize(bytes: number): string {
  if (bytes < 1024) return counted(bytes, 'byte');
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

/** A form with the file's settings, beside its first rows as those settings read them. */
export function FilePreview(props: {
  preview: FilePreviewState;
  disabled?: boolean;
  /** More fields, above the settings. */
  fields?: ReactNode;
  /** Above the rows. */
  notices?: ReactNode;
  onSubmit: () => unknown;
  /** The form's buttons. */
  children: ReactNode;
}) {
  const { request, settings, choose } = props.preview;
  const { submit } = useForm({}, props.onSubmit);
  if (!request.data) return <Pending of={request} />;
  const { file, format, sheets, reading, problem, recalledFrom } = request.data;
  return (
    <div className="panes">
      <form
        className="flex shrink-0 flex-col gap-4 overflow-auto bg-panel p-5 max-lg:border-b lg:w-80 lg:border-r"
        onSubmit={submit}
      >
        <div>
          <h2 className="wrap-anywhere font-semibold text-base">{file.name}</h2>
          <p className="text-muted">{fileSize(file.byteLength)}</p>
        </div>
        <fieldset disabled={props.disabled} className="flex min-w-0 flex-col gap-3">
          {props.fields}
          <SettingsFields
            chosen={settings}
            detected={reading?.settings ?? { format }}
            sheets={sheets}
            onChange={choose}
          />
        </fieldset>
        {props.children}
      </form>
      <div
        aria-busy={request.isPlaceholderData}
        className={clsx(
          'flex min-w-0 flex-1 flex-col gap-3 p-5 transition-opacity',
          request.isPlaceholderData && 'opacity-60 delay-200',
        )}
      >
        {props.notices}
        {recalledFrom !== null && (
          <Notice tone="info">
            These are the settings that {recalledFrom} was read with.{' '}
            <button
              type="button"
              className="cursor-pointer font-medium underline"
              disabled={props.disabled}
              onClick={() => choose({})}
            >
              Detect them afresh
            </button>
          </Notice>
        )}
        {reading ? (
          <>
            <p className="text-muted">
              {reading.rows.length === 0
                ? 'The file has a header but no rows under it.'
                : `The first ${counted(reading.rows.length, 'row')} of ${counted(reading.titles.length, 'column')}, exactly as they will be read.`}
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
    </div>
  );
}
