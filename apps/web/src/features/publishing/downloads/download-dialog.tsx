import { isFiltered, WHOLE_TABLE } from '@emend/core/view';
import { useQuery } from '@tanstack/react-query';
import { useRef } from 'react';
import { type AddressedView, viewToParams } from '@/features/tables/explore/view-params';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { Checkbox, SelectField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { RadioCards } from '@/ui/radio-cards';
import { Notice } from '@/ui/states';
import { useForm } from '@/ui/use-form';
import { type Kind, kindsFor } from './kinds';
import { useDownload } from './use-download';

const CONTENTS = [
  { value: 'table', title: 'The table', text: 'With every applied repair.' },
  { value: 'changes', title: 'The changes', text: 'Who changed what, and why.' },
  { value: 'unresolved', title: 'Unresolved', text: 'Flags, reports and proposals.' },
] as const;

/** By the parameter that settles a refusal. */
const REMEDIES: Record<string, string> = {
  misfitsAsText: 'Download with those columns as text',
  asUtf8: 'Download in UTF-8',
};

const USUAL = {
  content: 'table' as (typeof CONTENTS)[number]['value'],
  kind: 'original' as Kind,
  isAsShown: true,
  isMarked: false,
};

interface Props {
  title: string;
  /** What the grid shows, or else a release. */
  shown?: AddressedView;
  releaseId?: string;
  /** What the table holds and leaves out. */
  summary?: string;
  isMerged?: boolean;
  onClose: () => void;
}

export function DownloadDialog({
  title,
  shown = { view: WHOLE_TABLE },
  releaseId,
  summary,
  onClose,
  ...start
}: Props) {
  const { id: tableId, loadStamp } = useTableState();
  const download = useDownload();
  const { view, at } = shown;
  const { data: source } = useQuery({
    ...query('getDownloadOptions', { tableId, at, releaseId }, loadStamp),
    enabled: shown.problem === undefined,
  });
  const problem = shown.problem ?? download.problem;
  const remedy = useRef<string>(undefined);

  const form = useForm(
    { ...USUAL, isMerged: start.isMerged ?? false },
    async ({ content, isAsShown, isMerged, isMarked }): Promise<void> => {
      const params = viewToParams(isAsShown ? view : WHOLE_TABLE, at);
      params.set('content', content);
      params.set('format', kind.value === 'spreadsheet' ? 'csv' : kind.value);
      if (kind.value === 'spreadsheet') params.set('spreadsheet', '');
      if (releaseId) params.set('release', releaseId);
      if (isMerged && content === 'table') params.set('merged', '');
      if (isMarked && kind.canMark) params.set('marked', '');
      if (remedy.current) params.set(remedy.current, '');
      remedy.current = undefined;
      if (await download.start(params)) onClose();
    },
  );
  const { content, isMerged, isAsShown } = form.values;
  const kinds = kindsFor(source, { isList: content !== 'table', isFiltered: isAsShown && isFiltered(view) });
  const kind = kinds.find(({ value }) => value === form.values.kind) ?? kinds[0];

  return (
    <FormDialog
      {...{ title, onClose }}
      action={download.isPending ? 'Preparing…' : 'Download'}
      disabled={shown.problem !== undefined}
      form={form}
    >
      {summary && <p className="text-muted">{summary}</p>}
      <RadioCards legend="What to download" options={CONTENTS} {...form.field('content')} />
      <SelectField
        label="Format"
        hint={kind.hint}
        options={kinds}
        {...form.field('kind')}
        value={kind.value}
      />
      {kind.canMark && (
        <Checkbox
          label="Mark the changed cells"
          hint="They get a colour of their own."
          {...form.box('isMarked')}
        />
      )}
      {(isFiltered(view) || view.sort) && (
        <Checkbox
          label={isFiltered(view) ? 'Only the rows that pass the filters' : 'In the order on screen'}
          hint="Otherwise every row, in the order of the file."
          {...form.box('isAsShown')}
        />
      )}
      <Checkbox
        label="Merge linked duplicates"
        hint="Rows that were linked as one record become one row."
        disabled={content !== 'table'}
        className="has-disabled:opacity-50"
        {...form.box('isMerged')}
        checked={isMerged && content === 'table'}
      />
      {problem && (
        <Notice tone="bad">
          {problem}
          {download.remedy && REMEDIES[download.remedy] && (
            <div className="mt-2 text-ink">
              <Button
                small
                onClick={(event) => {
                  remedy.current = download.remedy;
                  return form.submit(event);
                }}
              >
                {REMEDIES[download.remedy]}
              </Button>
            </div>
          )}
        </Notice>
      )}
    </FormDialog>
  );
}
