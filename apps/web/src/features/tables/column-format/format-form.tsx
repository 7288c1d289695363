import { counted } from '@emend/text/words';
import {
  COLUMN_MODES,
  type ColumnMode,
  type ColumnSettings,
  MODE_TITLES,
  TYPE_NAMES,
  TYPE_TITLES,
} from '@emend/values/settings';
import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import { v4 as uuid } from 'uuid';
import { FIX_TITLES } from '@/features/tables/fix-menu/fix-request';
import { findGrid } from '@/features/tables/table/find-grid';
import { type TableState, useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { call } from '@/ui/call';
import { SelectField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { RadioCards } from '@/ui/radio-cards';
import { Notice } from '@/ui/states';
import { useForm } from '@/ui/use-form';
import { useSettledQuery } from '@/ui/use-settled-query';
import { FormatPreview } from './format-preview';
import { StyleField } from './style-field';

const TYPING_MS = 200;

const MODE_TEXTS: Record<ColumnMode, string> = {
  'format-only': 'Same meaning, only tidier.',
  'never-fill': 'Anything, but a blank stays blank.',
  'leave-alone': 'No flags, and no repairs.',
};
const MODES = [
  { value: 'any' as const, title: 'Anything', text: 'Tidyings, and different values.' },
  ...COLUMN_MODES.map((value) => ({ value, title: MODE_TITLES[value], text: MODE_TEXTS[value] })),
];

const keyOf = ({ type, style, mode }: ColumnSettings) => JSON.stringify([type, style, mode]);

/** A column's type, house style and mode. */
export function FormatForm({
  column,
  onClose,
}: {
  column: TableState['columns'][number];
  onClose: () => void;
}) {
  const { id: tableId, version } = useTableState();
  const client = useQueryClient();
  const { write, isPending } = useWrite('setColumnFormat', { quiet: true, once: true });
  const [seen, setSeen] = useState({ version, settings: column.settings });
  const form = useForm({ draft: column.settings }, save);
  const { value: draft, onChange: setDraft } = form.field('draft');
  const { type, mode } = draft;
  const [columnId, style] = [column.id, draft.style?.trim() || undefined];
  const preview = useSettledQuery('previewFormat', { tableId, columnId, type, style }, TYPING_MS);
  const { data } = preview;
  const error = preview.error?.message ?? (preview.isCurrent ? data?.error : null);
  const isOvertaken = !isPending && keyOf(column.settings) !== keyOf(seen.settings);

  const decidedCount = column.counts.repaired + column.counts.confirmed;

  async function save() {
    if (keyOf({ type, style, mode }) === keyOf(column.settings)) return onClose();
    const saved = await write({ columnId, type, style, mode, basedOn: seen.version });
    if (!saved) return;
    onClose();
    // Settings are not undone in the ledger, but set again.
    const restore = () =>
      call('setColumnFormat', {
        ...seen.settings,
        tableId,
        columnId,
        basedOn: saved.version,
        idempotencyKey: uuid(),
      })
        .then(({ summary }) => toast(summary))
        .catch(({ message }) => toast.error(message))
        .finally(() => client.invalidateQueries({ queryKey: ['getTable'] }));
    toast(saved.summary, { id: `${tableId}/${saved.version}`, action: { label: 'Undo', onClick: restore } });
  }
  function startAgain() {
    setSeen({ version, settings: column.settings });
    setDraft(column.settings);
  }

  return (
    <FormDialog
      action="Save"
      disabled={isOvertaken || Boolean(error)}
      wide
      finalFocus={findGrid}
      title={`Type and style of ${column.title}`}
      {...{ form, onClose }}
    >
      {isOvertaken && (
        <Notice tone="warn">
          Someone has changed these settings since you opened them.{' '}
          <button type="button" className="font-medium underline" onClick={startAgain}>
            Show theirs
          </button>
        </Notice>
      )}
      <div className="grid gap-6 sm:grid-cols-2">
        <div className="flex flex-col gap-4">
          <SelectField
            autoFocus
            label="Type"
            value={type ?? ''}
            options={[
              {
                value: '' as const,
                label: data ? `Automatic: ${TYPE_TITLES[data.inferredType]}` : 'Automatic',
              },
              ...TYPE_NAMES.map((value) => ({ value, label: TYPE_TITLES[value] })),
            ]}
            // A style is a value of one type.
            onChange={(chosen) => setDraft({ mode, type: chosen || undefined })}
          />
          <StyleField
            value={draft.style ?? ''}
            isText={(type ?? data?.inferredType) === 'text'}
            preview={data}
            onChange={(style) => setDraft({ ...draft, style })}
          />
        </div>
        <FormatPreview preview={data} error={error} />
      </div>
      <RadioCards
        legend="What may Emend propose here?"
        value={mode ?? 'any'}
        options={MODES}
        onChange={(chosen) => setDraft({ ...draft, mode: chosen === 'any' ? undefined : chosen })}
      />
      <p className="text-muted">
        Saving changes no cell. Emend looks at the column again, and you review what it proposes.
        {decidedCount > 0 &&
          style !== column.settings.style &&
          ` That leaves out ${counted(decidedCount, 'cell')} already repaired or confirmed: to change those too, use “${FIX_TITLES.style}” in the column’s menu.`}
      </p>
    </FormDialog>
  );
}
