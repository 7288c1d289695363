import { keepPreviousData, useIsMutating, useQuery } from '@tanstack/react-query';
import { parseAsInteger, parseAsString, useQueryStates } from 'nuqs';
import { useState } from 'react';
import type { Output } from '@/server/calls';
import { call, query } from '@/ui/call';
import { isRefusal } from '@/ui/failures';

export type WorkKind = 'repair' | 'validate';

/** A task as it was when it came on screen. An answer is about that, whatever has happened since. */
export interface Held {
  readonly task: Output<'getTask'>;
  readonly cell: Output<'getCell'>;
  readonly leftCount: number;
}

const POLL_MS = 2000;
const SCOPE = { job: parseAsString, column: parseAsInteger };

async function claim(input: Parameters<typeof call<'claimTask'>>[1]): Promise<Held | null> {
  const claimed = await call('claimTask', input);
  if (!claimed) return null;
  const task = await call('getTask', { taskId: claimed.taskId });
  const cell = await call('getCell', { tableId: task.tableId, columnId: task.columnId, row: task.row });
  return { task, cell, leftCount: claimed.leftCount };
}

/** The person's tasks of one kind, one after another. */
export function useWork(kind: WorkKind) {
  const [{ job, column }, setScope] = useQueryStates(SCOPE);
  const [{ turn, passed }, setPlace] = useState({ turn: 0, passed: [] as number[] });
  const held = useQuery({
    // Not under the call's name: claiming is no read, and must not be repeated along with the reads.
    queryKey: ['work', kind, job, column, turn],
    queryFn: () => claim({ kind, jobId: job ?? undefined, columnId: column ?? undefined, passed }),
    staleTime: ({ state }) => (state.data ? 'static' : 0),
    refetchInterval: ({ state }) => (state.data ? false : POLL_MS),
    placeholderData: keepPreviousData,
  });
  const taskId = held.isPlaceholderData ? undefined : held.data?.task.id;
  const latest = useQuery({
    ...query('getTask', { taskId: taskId ?? 0, sampleSize: 1 }, `${turn}`),
    enabled: taskId !== undefined,
    initialData: held.isPlaceholderData ? undefined : held.data?.task,
    staleTime: POLL_MS,
    refetchInterval: POLL_MS,
  });
  const whyClosed = isRefusal(latest.error) ? 'This task is no longer yours.' : latest.data?.whyClosed;
  // The person's own answer closes it too.
  const isAnswering = useIsMutating() > 0;
  const move = (next: number[]) => setPlace({ turn: turn + 1, passed: next });
  return {
    held,
    turn,
    whyClosed: (!isAnswering && whyClosed) || null,
    passedCount: passed.length,
    isNarrowed: job !== null || column !== null,
    next: () => move(passed),
    pass: (taskId: number) => move([...passed, taskId]),
    startOver() {
      void setScope(null);
      move([]);
    },
  };
}
