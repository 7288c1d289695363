import { counted } from '@emend/text/words';
import { Ban, Check, CircleAlert } from 'lucide-react';
import { WORK_NAMES } from '@/features/work/jobs/words';
import { Section } from '@/ui/page';
import { ProgressBar } from '@/ui/progress-bar';
import { Spinner } from '@/ui/states';
import { Table } from '@/ui/table';
import type { Job } from './job';

function Stage({ state, stage, error, progress, isActive }: Job['programs'][number]) {
  const { icon, text } = {
    queued: { icon: <Spinner />, text: 'Waiting' },
    running: { icon: <Spinner />, text: stage ?? 'Starting' },
    succeeded: { icon: <Check className="text-good" />, text: 'Done' },
    failed: { icon: <CircleAlert className="text-bad" />, text: `Failed. ${error ?? ''}` },
    cancelled: { icon: <Ban className="text-muted" />, text: 'Cancelled' },
  }[state];
  return (
    <div className="wrap-anywhere flex items-center gap-2 [&>svg]:size-3.5 [&>svg]:shrink-0">
      {icon}
      {text}
      {isActive && <ProgressBar label="Progress" fraction={progress} className="w-20" />}
    </div>
  );
}

export function JobPrograms({ programs }: Pick<Job, 'programs'>) {
  return (
    <Section title="Programs">
      <Table
        rows={programs}
        columns={[
          { title: 'Program', className: 'font-medium wrap-anywhere', cell: ({ name }) => name },
          { title: 'Work', cell: ({ work }) => work && WORK_NAMES[work] },
          { title: 'Table', className: 'wrap-anywhere', cell: ({ tableName }) => tableName },
          { title: 'State', className: 'w-2/5', cell: (program) => <Stage {...program} /> },
          {
            title: 'Found',
            figure: ({ state, foundCount, work }) =>
              state === 'succeeded' || foundCount > 0
                ? counted(foundCount, work === 'detect' ? 'flag' : 'repair')
                : null,
          },
        ]}
      />
    </Section>
  );
}
