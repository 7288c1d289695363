import { counted, figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { MessageSquare } from 'lucide-react';
import { useState } from 'react';
import { cellHref, cellName } from '@/features/tables/table/cell-href';
import { WORK_NAMES } from '@/features/work/jobs/words';
import type { Input, Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { Link } from '@/ui/link';
import { Placeholder, Section } from '@/ui/page';
import { Pager, usePages } from '@/ui/pager';
import { Pending } from '@/ui/states';
import type { Column } from '@/ui/table';
import { actionColumn, Table } from '@/ui/table';
import { Tabs } from '@/ui/tabs';
import { isLive, type Job, useMayReassign } from './job';
import type { Reassignment } from './reassign-dialog';

type Show = Input<'listJobTasks'>['show'];
type Task = Output<'listJobTasks'>['tasks'][number];
type OnReassign = (reassignment: Reassignment) => void;

const POLL_MS = 3000;

const NONE = {
  open: 'Nobody has an open task.',
  uncovered: 'Every task has someone.',
  done: 'No task is done yet.',
};

const cellsOf = (task: Task) =>
  task.cellCount > 1 ? `${task.columnTitle}, ${counted(task.cellCount, 'cell')}` : cellName(task);

const COLUMNS: Column<Task>[] = [
  {
    title: 'Cells',
    className: 'max-w-64 truncate',
    cell: (task) => (
      <>
        <span className="text-muted">{task.tableName} · </span>
        <Link href={cellHref(task)} className="font-medium hover:text-accent">
          {cellsOf(task)}
        </Link>
      </>
    ),
  },
  { title: 'Work', cell: ({ kind }) => WORK_NAMES[kind] },
  {
    title: 'Person',
    cell: (task) => (
      <div className="flex max-w-64 gap-2">
        <span className="truncate">{task.assignee?.name ?? <span className="text-warn">Nobody</span>}</span>
        {task.state === 'claimed' && <Badge tone="accent">At work</Badge>}
      </div>
    ),
  },
  {
    title: 'Why',
    className: 'wrap-anywhere w-full whitespace-normal',
    cell: (task) => (
      <>
        <p className="text-muted">{task.reason}</p>
        {task.comments.map(({ id, author, text }) => (
          <p key={id} className="mt-1 flex gap-1.5">
            <MessageSquare aria-hidden="true" className="mt-0.75 size-3.5 shrink-0 text-muted" />
            <span className="whitespace-pre-line">
              <span className="font-medium">{author}:</span> {text}
            </span>
          </p>
        ))}
      </>
    ),
  },
];

const reassignColumn = (onReassign: OnReassign) =>
  actionColumn((task: Task) => {
    const { id: taskId, kind, assignee } = task;
    if (kind === 'label') return null;
    const verb = assignee ? 'Reassign' : 'Assign';
    const title = `${verb} ${cellsOf(task)}`;
    const reassign = () => onReassign({ title, kind, assigneeId: assignee?.id ?? null, taskId });
    return (
      <Button small look="quiet" aria-label={title} onClick={reassign}>
        {verb}…
      </Button>
    );
  });

function TaskList({ job, show, onReassign }: { job: Job; show: Show; onReassign?: OnReassign }) {
  const pages = usePages<Output<'listJobTasks'>>();
  const status = useQuery({
    ...query('listJobTasks', { jobId: job.id, number: job.run.number, show, ...pages.input }, job.run.state),
    placeholderData: (previous) => previous,
    refetchInterval: isLive(job) && POLL_MS,
  });
  if (!status.data) return <Pending of={status} />;
  const { tasks, total } = status.data;
  // Work goes on, and may empty the page that is being looked at.
  if (tasks.length === 0 && !pages.isFirst && !status.isPlaceholderData) pages.goBack();
  if (tasks.length === 0) return <Placeholder>{NONE[show]}</Placeholder>;
  return (
    <>
      <Table
        className="whitespace-nowrap [&_td]:align-top"
        rows={tasks}
        rowKey={({ id }) => id}
        columns={[...COLUMNS, onReassign && reassignColumn(onReassign)]}
      />
      <Pager label="Pages of tasks" total={total} {...pages.of(status)} />
    </>
  );
}

export function JobTasks({ job, onReassign }: { job: Job; onReassign: OnReassign }) {
  const { taskCount, doneCount, uncovered } = job.tasks;
  const mayReassign = useMayReassign(job);
  const [show, setShow] = useState<Show>(isLive(job) ? 'open' : 'done');
  const uncoveredCount = uncovered.reduce((sum, { taskCount }) => sum + taskCount, 0);
  const tabs = [
    { value: 'open', title: 'Open', badge: figure(taskCount - doneCount) },
    { value: 'uncovered', title: 'Uncovered', badge: figure(uncoveredCount) },
    { value: 'done', title: 'Done', badge: figure(doneCount) },
  ] as const;
  return (
    <Section title="Tasks">
      <Tabs label="Tasks" tabs={tabs} value={show} onChange={setShow}>
        <TaskList
          key={show}
          {...{ job, show }}
          onReassign={mayReassign && show !== 'done' ? onReassign : undefined}
        />
      </Tabs>
    </Section>
  );
}
