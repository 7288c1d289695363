'use client';

import { counted } from '@emend/text/words';
import { CircleCheck, EyeOff } from 'lucide-react';
import { useState } from 'react';
import { toast } from 'sonner';
import { v4 as uuid } from 'uuid';
import { TopBar } from '@/features/access/accounts/top-bar';
import { useTableState } from '@/features/tables/table/table-context';
import { TableProvider } from '@/features/tables/table/table-provider';
import { Button, LinkButton } from '@/ui/button';
import { call } from '@/ui/call';
import { Question } from '@/ui/question';
import { Empty, Pending } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { useKey } from '@/ui/use-key';
import { PatternTask } from './pattern-task';
import { RepairTask } from './repair-task';
import { NextTask, type TaskProps } from './task-frame';
import { useWork, type WorkKind } from './use-work';
import { ValidateTask } from './validate-task';

const TITLES = { repair: 'Repair', validate: 'Validate' };

function NothingLeft({ kind, work }: { kind: WorkKind; work: ReturnType<typeof useWork> }) {
  const { passedCount, isNarrowed } = work;
  return (
    <Empty
      icon={<CircleCheck className="text-good" />}
      title={
        passedCount > 0
          ? `Only the ${counted(passedCount, 'task')} you put off`
          : `Nothing left to ${kind}${isNarrowed ? ' here' : ''}`
      }
      text="New tasks appear here as they come."
    >
      {(passedCount > 0 || isNarrowed) && <Button onClick={work.startOver}>Go through all my tasks</Button>}
      <LinkButton look="primary" href="/" hotkey="escape">
        Back to the inbox
      </LinkButton>
    </Empty>
  );
}

function Task(props: TaskProps) {
  const { kind, columnId, cellCount } = props.held.task;
  if (!useTableState().columns.some(({ id }) => id === columnId)) {
    return (
      <Empty icon={<EyeOff />} title="This task’s column is no longer shown to you">
        <NextTask onClick={() => props.onAnswered(null)} />
      </Empty>
    );
  }
  const Shown = cellCount > 1 ? PatternTask : kind === 'repair' ? RepairTask : ValidateTask;
  return <Shown {...props} />;
}

export function WorkScreen({ kind }: { kind: WorkKind }) {
  const work = useWork(kind);
  const { data: held, isPlaceholderData } = work.held;
  // Tasks run across tables, so the latest action is remembered with its table.
  const [latest, setLatest] = useState<{ tableId: string; version: number; isUndone?: boolean }>();
  const toggle = useAction({
    mutationFn: ({ isUndone, ...input }: NonNullable<typeof latest> & { idempotencyKey: string }) =>
      call(isUndone ? 'redoChangeset' : 'undoChangeset', input),
    onSuccess({ summary }, { tableId, version, isUndone }) {
      toast(isUndone ? summary : `${summary}. It will come back as a task.`);
      setLatest({ tableId, version, isUndone: !isUndone });
    },
  });
  const toggleLatest = () =>
    latest && !toggle.isPending && toggle.mutate({ ...latest, idempotencyKey: uuid() });
  useKey('mod+z', () => !latest?.isUndone && toggleLatest());
  useKey('mod+shift+z, mod+y', () => latest?.isUndone && toggleLatest());

  function body() {
    if (held === undefined || (work.held.isError && isPlaceholderData)) return <Pending of={work.held} />;
    if (held === null) return <NothingLeft kind={kind} work={work} />;
    const { task } = held;
    const onAnswered = (saved: { version: number } | null) => {
      if (saved) setLatest({ tableId: task.tableId, version: saved.version });
      work.next();
      return saved !== null;
    };
    return (
      <TableProvider key={task.tableId} tableId={task.tableId}>
        {/* The last task stays on screen while the next one loads, but must not take the keys meant for that one. */}
        <Question id={isPlaceholderData || work.whyClosed ? undefined : work.turn}>
          <div aria-busy={isPlaceholderData} className="flex min-w-0 flex-1">
            <Task
              key={`${task.id}/${task.cellCount}`}
              held={held}
              whyClosed={work.whyClosed}
              onAnswered={onAnswered}
              onPass={() => work.pass(task.id)}
            />
          </div>
        </Question>
      </TableProvider>
    );
  }

  return (
    <>
      <TopBar title={TITLES[kind]}>
        {held && (
          <span className="whitespace-nowrap text-muted tabular-nums">
            {counted(held.leftCount, 'task')} left
          </span>
        )}
      </TopBar>
      <main className="flex min-h-0 flex-1">{body()}</main>
    </>
  );
}
