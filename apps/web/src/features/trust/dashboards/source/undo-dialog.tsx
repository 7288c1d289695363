import { counted } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import { v4 as uuid } from 'uuid';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { cellName } from '@/features/tables/table/cell-href';
import type { Source } from '@/features/trust/dashboards/source-name';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { Change } from '@/ui/cell/change';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Scroller } from '@/ui/scroller';
import { Pending } from '@/ui/states';
import { Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';

const amountsOf = ({ repairCount, flagCount }: Output<'undoSource'>) =>
  [repairCount > 0 && counted(repairCount, 'repair'), flagCount > 0 && counted(flagCount, 'flag')]
    .filter(Boolean)
    .join(' and ');

function Preview(preview: Output<'previewUndo'>) {
  const { tables } = useDataset();
  const { repairCount, keptCount, examples } = preview;
  const amounts = amountsOf(preview);
  return (
    <>
      <p>
        {amounts
          ? `This takes back ${amounts}. Later work on those cells stays, and you can undo this in each table’s history.`
          : 'There is nothing to take back.'}
        {keptCount > 0 && ` ${counted(keptCount, 'repair')} judged right will stay.`}
      </p>
      {examples.length > 0 && (
        <Scroller className="max-h-64">
          <Table
            keepsColumns
            rows={examples}
            columns={[
              {
                title: examples.length < repairCount ? `The first ${examples.length} cells` : 'Cell',
                className: 'max-w-56 truncate',
                cell: (cell) => (
                  <>
                    {tables.length > 1 && <span className="text-muted">{cell.tableName} · </span>}
                    {cellName(cell)}
                  </>
                ),
              },
              {
                title: 'Goes back',
                cell: ({ value, restored }) => <Change before={value} after={restored} />,
              },
            ]}
          />
        </Scroller>
      )}
    </>
  );
}

export function UndoDialog({
  source: { id: factorId, name },
  onClose,
}: {
  source: Source;
  onClose: () => void;
}) {
  const preview = useQuery(query('previewUndo', { factorId }));
  const [idempotencyKey] = useState(() => uuid());
  const undo = useChange('undoSource', (undone) => {
    toast.success(`Took back ${amountsOf(undone) || 'nothing'}`);
    onClose();
  });
  const amounts = preview.data && amountsOf(preview.data);
  return (
    <ConfirmDialog
      isDangerous
      title={`Undo the repairs of ${name}`}
      action={amounts ? `Undo ${amounts}` : 'Undo'}
      disabled={!amounts}
      onSubmit={() => undo.mutateAsync({ factorId, idempotencyKey })}
      onClose={onClose}
    >
      {preview.data ? <Preview {...preview.data} /> : <Pending of={preview} />}
    </ConfirmDialog>
  );
}
