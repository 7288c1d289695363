import { ListChecks, Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { v4 as uuid } from 'uuid';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Source } from '@/features/trust/dashboards/source-name';
import { DialogButton } from '@/ui/dialog-button';
import { NumberField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

const CHECKS = {
  isolate: {
    title: 'Investigate',
    Icon: Search,
    verdicts: 15,
    text: 'Validators get the repairs that say most about whether the fault lies here. Each is chosen in the light of the verdicts before it.',
  },
  again: {
    title: 'Check again',
    Icon: ListChecks,
    verdicts: 50,
    text: 'Validators get a random sample of the repairs that stand, including those that have been validated before.',
  },
};

interface Check {
  source: Source;
  strategy: keyof typeof CHECKS;
}

function CheckDialog({ source, strategy, onClose }: Check & { onClose: () => void }) {
  const { href } = useDataset();
  const router = useRouter();
  const check = CHECKS[strategy];
  const [jobId] = useState(() => uuid());
  const start = useChange('checkSource', () => router.push(`${href}/jobs/${jobId}`));
  const form = useForm<{ verdicts: number | null }>({ verdicts: check.verdicts }, ({ verdicts }) =>
    start.mutateAsync({ factorId: source.id, jobId, strategy, verdicts: verdicts ?? 0 }),
  );
  return (
    <FormDialog
      title={`${check.title}: ${source.name}`}
      action="Start the job"
      disabled={start.isSuccess}
      form={form}
      onClose={onClose}
    >
      <p className="text-muted">{check.text}</p>
      <NumberField
        label="Most verdicts to ask for"
        required
        autoFocus
        min={1}
        className="w-48"
        {...form.field('verdicts')}
      />
    </FormDialog>
  );
}

/** For an admin: starts a job that validates a source's repairs. */
export function CheckButton({ small, ...check }: Check & { small?: boolean }) {
  const { can } = useDataset();
  const { title, Icon } = CHECKS[check.strategy];
  if (!can.includes('manage')) return null;
  return (
    <DialogButton small={small} dialog={(close) => <CheckDialog {...check} onClose={close} />}>
      <Icon />
      {title}
    </DialogButton>
  );
}
