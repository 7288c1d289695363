import { counted, figure } from '@emend/text/words';
import { TriangleAlert } from 'lucide-react';
import { duration, WORK_NAMES } from '@/features/work/jobs/words';
import { Button } from '@/ui/button';
import { money } from '@/ui/figures';
import { Section } from '@/ui/page';
import { actionColumn, Table } from '@/ui/table';
import { type Job, useMayReassign } from './job';
import type { Reassignment } from './reassign-dialog';

interface Props {
  job: Job;
  onReassign: (reassignment: Reassignment) => void;
}

const NOUNS = { repair: 'repairs', validate: 'validations' };

export function Uncovered({ job, onReassign }: Props) {
  const { uncovered } = job.tasks;
  const kinds = useMayReassign(job) ? [...new Set(uncovered.map(({ kind }) => kind))] : [];
  return (
    <Section
      title="Uncovered"
      text="Nobody has these tasks. They are given out as soon as someone can take them."
      actions={kinds.map((kind) => (
        <Button
          key={kind}
          onClick={() => onReassign({ title: `Assign all uncovered ${NOUNS[kind]}`, kind, assigneeId: null })}
        >
          Assign {NOUNS[kind]}…
        </Button>
      ))}
    >
      <ul className="flex flex-col gap-1 rounded-md bg-warn-soft px-3 py-2 text-warn">
        {uncovered.map(({ kind, reason, taskCount, cellCount }) => (
          <li key={kind + reason} className="flex gap-2">
            <TriangleAlert aria-hidden="true" className="mt-0.75 size-3.5 shrink-0" />
            <span className="wrap-anywhere flex-1">{reason}</span>
            <span className="whitespace-nowrap font-medium tabular-nums">
              {counted(taskCount, 'task')} to {kind}
              {cellCount > taskCount && `, ${counted(cellCount, 'cell')}`}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function JobPeople({ job, onReassign }: Props) {
  const mayReassign = useMayReassign(job);
  return (
    <Section title="People">
      <Table<Job['tasks']['people'][number]>
        className="whitespace-nowrap [&_td]:align-top"
        rows={job.tasks.people}
        rowKey={({ kind, userId }) => kind + userId}
        columns={[
          { title: 'Person', className: 'max-w-48 font-medium', text: ({ name }) => name },
          { title: 'Work', cell: ({ kind }) => WORK_NAMES[kind] },
          {
            title: 'Why',
            className: 'wrap-anywhere w-full whitespace-normal text-muted',
            cell: ({ reasons }) => reasons.map((reason) => <p key={reason}>{reason}</p>),
          },
          { title: 'Tasks done', figure: (one) => `${figure(one.doneCount)} of ${figure(one.taskCount)}` },
          { title: 'Time', figure: ({ minutes }) => duration(minutes) },
          { title: 'Cost', figure: ({ cost }) => money(cost) },
          mayReassign &&
            actionColumn(({ userId, name, kind, doneCount, taskCount }) => (
              <Button
                small
                look="quiet"
                aria-label={`Reassign ${name}’s ${NOUNS[kind]}`}
                disabled={doneCount === taskCount}
                onClick={() =>
                  onReassign({
                    title: `Reassign ${name}’s open ${NOUNS[kind]}`,
                    kind,
                    assigneeId: userId,
                  })
                }
              >
                Reassign…
              </Button>
            )),
        ]}
      />
    </Section>
  );
}
