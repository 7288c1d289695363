'use client';

import { useQuery } from '@tanstack/react-query';
import { Ellipsis } from 'lucide-react';
import { useState } from 'react';
import { toast } from 'sonner';
import { AddTable } from '@/features/tables/import/add-table';
import { followed } from '@/ui/call';
import { Menu, MenuItem } from '@/ui/menu';
import { Page } from '@/ui/page';
import { Pending } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import { DeleteDatasetDialog, RenameDatasetDialog } from './dataset-dialogs';
import { useDataset } from './dataset-shell';
import { TableList } from './table-list';

export function TablesScreen() {
  const dataset = useDataset();
  const datasets = useQuery(followed('listDatasets', {}));
  const rebuild = useChange('rebuildScores', () => toast('The scores have been rebuilt from the history'));
  const [shown, setShown] = useState<'rename' | 'delete'>();
  const close = () => setShown(undefined);
  if (!datasets.data) return <Pending of={datasets} />;
  const canManage = dataset.can.includes('manage');
  return (
    <Page
      title="Tables"
      text="The tables of a dataset share its team and its jobs."
      actions={
        canManage && (
          <Menu look="quiet" label="More" trigger={<Ellipsis />}>
            <MenuItem onClick={() => setShown('rename')}>Rename dataset…</MenuItem>
            <MenuItem onClick={() => rebuild.mutate({ datasetId: dataset.id })}>Rebuild scores</MenuItem>
            <MenuItem onClick={() => setShown('delete')}>Delete dataset…</MenuItem>
          </Menu>
        )
      }
    >
      <TableList tables={datasets.data.find(({ id }) => id === dataset.id)?.tables} />
      {canManage && <AddTable datasetId={dataset.id} />}
      {shown === 'rename' && <RenameDatasetDialog dataset={dataset} onClose={close} />}
      {shown === 'delete' && <DeleteDatasetDialog dataset={dataset} onClose={close} />}
    </Page>
  );
}
