import { counted, figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { MessageSquare } from 'lucide-react';
import { useState } from 'react';
import { WORK_NAMES } from '@/features/work/jobs/words';
import type { Input, Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { Link } from '@/ui/link';
import { Placeholder, Section } from '@/ui/page';
import { Pending } from '@/ui/states';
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

function TaskRow({ task, onReassign }: { task: Task; onReassign?: OnReassign }) {
  const { id, kind, tableId, tableName, columnId, columnTitle, row, cellCount, assignee } = task;
  const cells = `${columnTitle}, ${cellCount > 1 ? counted(cellCount, 'cell') : `row ${figure(row + 1)}`}`;
  const verb = assignee ? 'Reassign' : 'Assign';
  return (
    <tr>
      <td className="max-w-64 truncate">
        <span className="text-muted">{tableName} · </span>
        <Link
          href={`/tables/${tableId}?row=${row + 1}&column=${columnId}`}
          className="font-medium hover:text-accent"
        >
          {cells}
        </Link>
      </td>
      <td>{WORK_NAMES[kind]}</td>
      <td>
        <div className="flex max-w-64 gap-2">
          <span className="truncate">{assignee?.name ?? <span className="text-warn">Nobody</span>}</span>
          {task.state === 'claimed' && <Badge tone="accent">At work</Badge>}
        </div>
      </td>
      <td className="wrap-anywhere whitespace-normal">
        <p className="text-muted">{task.reason}</p>
        {task.comments.map(({ id, author, text }) => (
          <p key={id} className="mt-1 flex gap-1.5">
            <MessageSquare aria-hidden="true" className="mt-0.75 size-3.5 shrink-0 text-muted" />
            <span className="whitespace-pre-line">
              <span className="font-medium">{author}:</span> {text}
            </span>
          </p>
        ))}
      </td>
      {onReassign && kind !== 'label' && (
        <td className="py-1! pr-0! text-right">
          <Button
            small
            look="quiet"
            aria-label={`${verb} ${cells}`}
            onClick={() =>
              onReassign({ title: `${verb} ${cells}`, kind, assigneeId: assignee?.id ?? null, taskId: id })
            }
          >
            {verb}…
          </Button>
        </td>
      )}
    </tr>
  );
}

function TaskList({ job, show, onReassign }: { job: Job; show: Show; onReassign?: OnReassign }) {
  /** Of the pages that led here, and last of this one. */
  const [offsets, setOffsets] = useState([0]);
  const offset = offsets[offsets.length - 1];
  const page = useQuery({
    ...query('listJobTasks', { jobId: job.id, number: job.run.number, show, offset }, job.run.state),
    placeholderData: (previous) => previous,
    refetchInterval: isLive(job) && POLL_MS,
  });
  if (!page.data) return <Pending of={page} />;
  const { tasks, total, next } = page.data;
  // Work goes on, and may empty the page that is being looked at.
  if (tasks.length === 0 && offset > 0 && !page.isPlaceholderData) setOffsets(offsets.slice(0, -1));
  if (tasks.length === 0) return <Placeholder>{NONE[show]}</Placeholder>;
  return (
    <>
      <table className="list-table whitespace-nowrap [&_td]:align-top">
        <thead>
          <tr>
            <th>Cells</th>
            <th>Work</th>
            <th>Person</th>
            <th className="w-full">Why</th>
            {onReassign && <th aria-label="Actions" />}
          </tr>
        </thead>
        <tbody>
          {tasks.map((task) => (
            <TaskRow key={task.id} {...{ task, onReassign }} />
          ))}
        </tbody>
      </table>
      {total > tasks.length && (
        <nav aria-label="Pages of tasks" className="mt-3 flex items-center justify-end gap-2">
          <span className="mr-1 text-muted tabular-nums">
            {figure(offset + 1)}–{figure(offset + tasks.length)} of {figure(total)}
          </span>
          <Button small disabled={offset === 0} onClick={() => setOffsets(offsets.slice(0, -1))}>
            Previous
          </Button>
          <Button
            small
            disabled={next === null || page.isPlaceholderData}
            onClick={() => next !== null && setOffsets([...offsets, next])}
          >
            Next
          </Button>
        </nav>
      )}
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
