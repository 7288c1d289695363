import { isFiltered, WHOLE_TABLE } from '@emend/core/view';
import { FORMATS, type Format } from '@emend/formats/settings';
import { type AddressedView, viewToParams } from '@/features/tables/explore/view-params';
import { Checkbox, SelectField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { RadioCards } from '@/ui/radio-cards';
import { Notice } from '@/ui/states';
import { useForm } from '@/ui/use-form';
import { useDownload } from './use-download';

const CONTENTS = [
  { value: 'table', title: 'The table', text: 'With every applied repair.' },
  { value: 'changes', title: 'The changes', text: 'Who changed what, and why.' },
  { value: 'unresolved', title: 'Unresolved', text: 'Flags, reports and proposals.' },
] as const;

const KINDS: Record<Format | 'spreadsheet', { label: string; hint: string }> = {
  csv: { label: 'Exact CSV', hint: 'For programs. Every value as it stands.' },
  spreadsheet: { label: 'CSV for spreadsheets', hint: 'Text that looks like a formula is disarmed.' },
  xlsx: { ...FORMATS.xlsx, hint: 'Every cell is text, so 007 stays 007 and nothing is run as a formula.' },
  tsv: { ...FORMATS.tsv, hint: 'Separated by tabs. Every value as it stands.' },
  jsonl: { ...FORMATS.jsonl, hint: 'An object a line. Every value is a string.' },
  json: { ...FORMATS.json, hint: 'One list of objects.' },
  parquet: { ...FORMATS.parquet, hint: 'Every column holds strings.' },
};
type Kind = keyof typeof KINDS;

const USUAL = {
  content: 'table' as (typeof CONTENTS)[number]['value'],
  kind: 'csv' as Kind,
  isAsShown: true,
  isMerged: false,
};

interface Props {
  title: string;
  /** What the grid shows, or else a release. */
  shown?: AddressedView;
  releaseId?: string;
  /** What the table holds and leaves out. */
  summary?: string;
  onClose: () => void;
}

export function DownloadDialog({ title, shown = { view: WHOLE_TABLE }, releaseId, summary, onClose }: Props) {
  const download = useDownload();
  const { view, at } = shown;
  const problem = shown.problem ?? download.problem;

  const form = useForm(USUAL, async ({ content, kind, isAsShown, isMerged }) => {
    const params = viewToParams(isAsShown ? view : WHOLE_TABLE, at);
    params.set('content', content);
    if (kind === 'spreadsheet') params.set('spreadsheet', '');
    else params.set('format', kind);
    if (releaseId) params.set('release', releaseId);
    if (isMerged && content === 'table') params.set('merged', '');
    if (await download.start(params)) onClose();
  });
  const { content, kind, isMerged } = form.values;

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
        hint={KINDS[kind].hint}
        options={Object.entries(KINDS).map(([value, { label }]) => ({ value: value as Kind, label }))}
        {...form.field('kind')}
      />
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
      {problem && <Notice tone="bad">{problem}</Notice>}
    </FormDialog>
  );
}
