'use client';
import type { RunSummary } from '@emend/core';
import { METHOD_NAMES, METHODS, type MethodName } from '@emend/core/methods';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Ban, Check, CircleAlert, Play } from 'lucide-react';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { ProgressBar } from '@/ui/progress-bar';
import { Pending, Spinner } from '@/ui/states';
import { DASH, Table } from '@/ui/table';
import { Time } from '@/ui/time';
import { TALLIES, tallyRun } from './tally';
import { useRunActions } from './use-run-actions';

function Outcome({ run }: { run: RunSummary }) {
  const { cancel } = useRunActions();
  const { icon, text } = {
    queued: { icon: <Spinner />, text: 'Waiting' },
    running: { icon: <Spinner />, text: run.stage ?? 'Starting' },
    succeeded: { icon: <Check className="text-good" />, text: 'Done' },
    failed: { icon: <CircleAlert className="text-bad" />, text: run.error },
    cancelled: { icon: <Ban className="text-muted" />, text: 'Cancelled' },
  }[run.state];
  return (
    <div className="flex items-center gap-2 [&>svg]:size-3.5 [&>svg]:shrink-0">
      {icon}
      {text}
      {run.isActive && (
        <>
          <ProgressBar label="Progress" fraction={run.progress} className="w-20" />
          <Button small className="-my-1" onClick={() => cancel(run.id)}>
            Cancel
          </Button>
        </>
      )}
    </div>
  );
}

function MethodChoice() {
  const { method } = useTableState();
  const { start } = useRunActions();
  return (
    <fieldset className="grid gap-3 sm:grid-cols-2">
      <legend className="eyebrow mb-2">Who finds and repairs the errors?</legend>
      {METHOD_NAMES.map((name) => (
        <label
          key={name}
          className="flex cursor-pointer gap-2.5 rounded-lg border p-3 has-checked:border-accent has-checked:bg-accent-soft"
        >
          <input
            type="radio"
            name="method"
            className="mt-1 self-start"
            checked={method === name}
            onChange={() => start(name)}
          />
          <span className="text-muted">
            <span className="block font-medium text-ink">{METHODS[name].title}</span>
            {METHODS[name].description}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

function RunList() {
  const { id: tableId, run: latest } = useTableState();
  const runs = useQuery({
    ...query('listRuns', { tableId }, JSON.stringify(latest)),
    placeholderData: keepPreviousData,
  });
  if (!runs.data) return <Pending of={runs} />;
  return (
    <Table
      rows={runs.data}
      rowKey={({ id }) => id}
      columns={[
        { title: 'Asked for', className: 'text-muted', cell: ({ at }) => <Time at={at} /> },
        {
          title: 'Method',
          className: 'whitespace-nowrap',
          cell: ({ method }) => (method ? METHODS[method as MethodName].title : DASH),
        },
        { title: 'State', className: 'w-1/3', cell: (run) => <Outcome run={run} /> },
        { title: 'Labels', figure: ({ labelCount }) => labelCount },
        ...TALLIES.map(({ key, title, meaning }) => ({
          title,
          hint: meaning,
          figure: (run: RunSummary) => tallyRun(run)[key],
        })),
        { title: 'Took', figure: ({ seconds }) => (seconds === null ? null : `${seconds.toFixed(1)} s`) },
      ]}
    />
  );
}

export function RunsScreen() {
  const { run } = useTableState();
  const { start } = useRunActions();
  return (
    <div className="flex-1 overflow-auto">
      <div className="page-column flex flex-col gap-6">
        <div className="flex items-start justify-between gap-4">
          <div>
            <h2 className="font-semibold text-xl">Runs</h2>
            <p className="text-muted">
              Every label and decision starts one. Runs only propose, and go on if you close this tab.
            </p>
          </div>
          <Button disabled={run.isActive} onClick={() => start()}>
            <Play />
            Run now
          </Button>
        </div>
        <MethodChoice />
        <RunList />
      </div>
    </div>
  );
}
