import { counted, listed } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import type { Input, Output } from '@/server/calls';
import { query } from '@/ui/call';
import { Change } from '@/ui/cell/change';
import { Field, SelectField } from '@/ui/fields';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Loading, Notice } from '@/ui/states';
import { Table } from '@/ui/table';
import { LeftOut } from './left-out';

type Source = Input<'previewRecipe'>['source'];

function Preview({ steps, columns, rowCount, sampleCount, leftOut }: Output<'previewRecipe'>) {
  return (
    <>
      <Table
        label="What each step would do"
        className="[&_td]:align-top"
        rows={steps}
        columns={[
          {
            title: 'Step',
            className: 'wrap-anywhere',
            cell: ({ title, example }) => (
              <>
                {title}
                {example && (
                  <span className="block text-muted">
                    <Change {...example} />
                  </span>
                )}
              </>
            ),
          },
          { title: 'Cells changed', figure: (step) => step.changedCount },
          { title: 'Flagged', figure: (step) => step.failureCount },
        ]}
      />
      <p className="wrap-anywhere text-muted">
        {sampleCount !== null && `These counts are of the first ${counted(sampleCount, 'row')}. `}
        The table will have {sampleCount === null && `${counted(rowCount, 'row')} and `}
        {counted(columns.length, 'column')}: {listed(columns)}.
      </p>
      <LeftOut titles={leftOut} />
    </>
  );
}

export function ApplyDialog({ onClose }: { onClose: () => void }) {
  const { id: tableId, version: basedOn } = useTableState();
  const datasets = useQuery(query('listDatasets', {}));
  const [source, setSource] = useState<Source>();
  const [otherId, setOtherId] = useState('');
  const preview = useQuery({
    ...query('previewRecipe', { tableId, basedOn, source: source as Source }),
    enabled: Boolean(source),
  });
  const { write } = useWrite('applyRecipe', { quiet: true, once: true });
  const others = (datasets.data ?? []).flatMap(({ name, tables }) =>
    tables
      .filter(({ id }) => id !== tableId)
      .map((table) => ({ value: table.id, label: table.name === name ? name : `${name}: ${table.name}` })),
  );
  async function apply() {
    if (!source || !preview.data || !(await write({ basedOn, source }))) return;
    toast(`Applied ${counted(preview.data.steps.length, 'step')}`);
    onClose();
  }
  return (
    <ConfirmDialog
      wide
      title="Apply a recipe"
      action="Apply"
      disabled={!preview.data}
      onSubmit={apply}
      {...{ onClose }}
    >
      <p className="text-muted">
        Its steps run on this table now, all or none, and join the end of its recipe.
      </p>
      <SelectField
        label="From"
        options={[{ value: '', label: 'A file' }, ...others]}
        value={otherId}
        onChange={(id) => {
          setOtherId(id);
          setSource(id ? { tableId: id } : undefined);
        }}
      />
      {!otherId && (
        <Field
          label="Recipe file"
          control={({ id }) => (
            <input
              id={id}
              type="file"
              accept=".json,application/json"
              className="max-w-full file:mr-3 file:h-8 file:cursor-pointer file:rounded-md file:border file:border-edge file:px-3 file:font-medium touch:file:h-11"
              onChange={async ({ target }) => {
                const text = await target.files?.[0]?.text();
                setSource(text === undefined ? undefined : { text });
              }}
            />
          )}
        />
      )}
      {preview.isLoading && <Loading text="Trying it…" />}
      {preview.error && <Notice tone="bad">{preview.error.message}</Notice>}
      {preview.data && <Preview {...preview.data} />}
    </ConfirmDialog>
  );
}
