import { counted, figure } from '@emend/text/words';
import type { ReactNode } from 'react';
import { AgentIcon } from '@/features/work/jobs/agent-icon';
import { Letter } from '@/features/work/jobs/letter';
import { duration, PLACES, SAMPLINGS, STRATEGY_NAMES } from '@/features/work/jobs/words';
import { money } from '@/ui/figures';
import { ProgressBar } from '@/ui/progress-bar';
import type { Job } from './job';

/** An amount, and how much of its limit that is. */
function Gauge(props: { title: string; amount: number; limit?: number; format: (amount: number) => string }) {
  const { title, amount, limit, format } = props;
  return (
    <div>
      <dt className="eyebrow">{title}</dt>
      <dd className="tabular-nums">
        <span className="font-semibold text-base">{format(amount)}</span>
        {limit !== undefined && (
          <>
            <span className="text-muted"> of {format(limit)}</span>
            <ProgressBar label={title} fraction={limit && amount / limit} className="mt-1" />
          </>
        )}
      </dd>
    </div>
  );
}

function Gauges({ tasks, budget }: Job) {
  const taskCount = tasks.uncovered.reduce((sum, { taskCount }) => sum + taskCount, tasks.taskCount);
  // The budget of people holds for each kind of task.
  const peopleCount = Math.max(
    ...['repair', 'validate'].map((work) => tasks.people.filter(({ kind }) => kind === work).length),
  );
  return (
    <dl className="grid grid-cols-2 gap-x-8 gap-y-4 p-4 md:grid-cols-4">
      <Gauge title="Tasks done" amount={tasks.doneCount} limit={taskCount || undefined} format={figure} />
      <Gauge title="Time given out" amount={tasks.minutes} limit={budget.minutes} format={duration} />
      <Gauge title="Cost" amount={tasks.cost} limit={budget.money} format={money} />
      {budget.people !== undefined && (
        <Gauge title="People for a kind of task" amount={peopleCount} limit={budget.people} format={figure} />
      )}
    </dl>
  );
}

const Setting = ({ letter, title, children }: { letter: string; title: string; children: ReactNode }) => (
  <>
    <dt className="flex gap-2 text-muted">
      <Letter>{letter}</Letter>
      {title}
    </dt>
    <dd className="wrap-anywhere flex flex-wrap gap-x-4 max-sm:pl-7">{children}</dd>
  </>
);

function Settings(job: Job) {
  return (
    <dl className="grid grid-cols-1 gap-y-1.5 sm:grid-cols-[10.5rem_minmax(0,1fr)] border-t p-4">
      <Setting letter="C" title="Which cells?">
        {job.cells.join('; ')}
        {!job.isStanding && <span className="text-muted">{counted(job.cellCount, 'cell')}</span>}
      </Setting>
      {PLACES.map(({ key, letter, question }) => (
        <Setting key={key} letter={letter} title={question}>
          {job[key].length === 0 && <span className="text-muted">Nobody</span>}
          {job[key].map(({ kind, name }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: names may repeat, and the list never changes
            <span key={index} className="flex items-center gap-1.5">
              <AgentIcon kind={kind} />
              {name}
            </span>
          ))}
          {key === 'validators' && job.sampling && (
            <span className="text-muted">
              {SAMPLINGS[job.sampling.strategy].title}, up to {counted(job.sampling.verdicts, 'verdict')}
            </span>
          )}
          {key === 'repairers' && job.repairers.length > 0 && (
            <span className="text-muted">{STRATEGY_NAMES[job.strategy]}</span>
          )}
        </Setting>
      ))}
    </dl>
  );
}

/** How far a run has got, and what it was asked to do. */
export const JobSummary = ({ job }: { job: Job }) => (
  <section aria-label="Summary" className="rounded-lg border">
    <Gauges {...job} />
    <Settings {...job} />
  </section>
);
