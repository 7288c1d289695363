import { useQuery } from '@tanstack/react-query';
import { Ellipsis } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { DeleteDatasetDialog } from '@/features/tables/datasets/dataset-dialogs';
import { query } from '@/ui/call';
import { Menu, MenuItem } from '@/ui/menu';
import { useTableState } from './table-context';

export function DatasetMenu() {
  const datasetId = useTableState().dataset.id;
  const dataset = useQuery(query('getDataset', { datasetId })).data;
  const router = useRouter();
  const [isAsking, setIsAsking] = useState(false);
  const open = (path: string) => () => router.push(`/datasets/${datasetId}${path}`);
  return (
    <>
      <Menu look="quiet" label="More" trigger={<Ellipsis />}>
        <MenuItem onClick={open('')}>Open dataset</MenuItem>
        {dataset?.can.includes('oversee') && <MenuItem onClick={open('/team')}>Team</MenuItem>}
        {dataset?.can.includes('manage') && (
          <>
            <MenuItem onClick={open('/columns')}>Protect or hide columns</MenuItem>
            <MenuItem onClick={() => setIsAsking(true)}>Delete dataset…</MenuItem>
          </>
        )}
      </Menu>
      {isAsking && dataset && <DeleteDatasetDialog dataset={dataset} onClose={() => setIsAsking(false)} />}
    </>
  );
}
