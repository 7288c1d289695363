import { Ban, Play } from 'lucide-react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { Button } from '@/ui/button';
import { useChange } from '@/ui/use-change';
import type { Source } from '../source-name';

/** For a manager or an admin. */
export function SuspendButton({
  source: { id, isSuspended, isRetired },
  small,
}: {
  source: Source;
  small?: boolean;
}) {
  const { can } = useDataset();
  const suspend = useChange('suspendSource');
  // A retired rule does nothing that could be stopped.
  if (!can.includes('suspend') || (isRetired && !isSuspended)) return null;
  return (
    <Button
      small={small}
      disabled={suspend.isPending}
      onClick={() => suspend.mutate({ factorId: id, isSuspended: !isSuspended })}
    >
      {isSuspended ? <Play /> : <Ban />}
      {isSuspended ? 'Reinstate' : 'Suspend'}
    </Button>
  );
}
