import { useMutation } from '@tanstack/react-query';
import { Ellipsis } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { call } from '@/client/call';
import { Button } from '@/controls/button';
import { Dialog } from '@/controls/dialog';
import { Menu, MenuItem } from '@/controls/menu';
import { useTableState } from './table-context';

export function DatasetMenu() {
  const { id: tableId, name } = useTableState();
  const router = useRouter();
  const [isAsking, setIsAsking] = useState(false);
  const remove = useMutation({
    mutationFn: () => call('deleteDataset', { tableId }),
    onSuccess: () => router.replace('/'),
  });
  return (
    <>
      <Menu look="quiet" label="More" trigger={<Ellipsis />}>
        <MenuItem onClick={() => setIsAsking(true)}>Delete dataset…</MenuItem>
      </Menu>
      <Dialog title={`Delete “${name}”?`} open={isAsking} onClose={() => setIsAsking(false)}>
        <p className="text-muted">
          Its file, labels, repairs and history all go with it. This cannot be undone.
        </p>
        <div className="mt-5 flex justify-end gap-2">
          <Button onClick={() => setIsAsking(false)}>Keep it</Button>
          <Button
            look="danger"
            disabled={remove.isPending || remove.isSuccess}
            onClick={() => remove.mutate()}
          >
            Delete dataset
          </Button>
        </div>
      </Dialog>
    </>
  );
}
