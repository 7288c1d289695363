import { counted } from '@emend/text/words';
import { Ban, Check, CircleAlert } from 'lucide-react';
import { WORK_NAMES } from '@/features/work/jobs/words';
import { Section } from '@/ui/page';
import { ProgressBar } from '@/ui/progress-bar';
import { Spinner } from '@/ui/states';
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
      <table className="list-table">
        <thead>
          <tr>
            <th>Program</th>
            <th>Work</th>
            <th>Table</th>
            <th className="w-2/5">State</th>
            <th className="text-right">Found</th>
          </tr>
        </thead>
        <tbody>
          {programs.map((program) => (
            <tr key={program.id}>
              <td className="wrap-anywhere font-medium">{program.name}</td>
              <td>{program.work && WORK_NAMES[program.work]}</td>
              <td className="wrap-anywhere">{program.tableName}</td>
              <td>
                <Stage {...program} />
              </td>
              <td className="whitespace-nowrap text-right">
                {program.state === 'succeeded' || program.foundCount > 0
                  ? counted(program.foundCount, program.work === 'detect' ? 'flag' : 'repair')
                  : '–'}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
