'use client';

import { LABEL_GOAL } from '@emend/core/methods';
import { useQuery } from '@tanstack/react-query';
import { Table2 } from 'lucide-react';
import Link from 'next/link';
import { useActor } from '@/accounts/actor';
import { query } from '@/client/call';
import { figure } from '@/controls/figures';
import { Empty, Pending } from '@/controls/states';
import { Time } from '@/controls/time';
import { TopBar } from '@/controls/top-bar';
import { AddDataset } from '@/import/add-dataset';
import type { Output } from '@/server/calls';

const STEPS = {
  'Add a table': 'Upload a CSV file, or start with a generated sample of orders.',
  [`Label ${LABEL_GOAL} rows`]:
    'Correct what is wrong in the rows Emend picks. It learns the rest from them.',
  'Review and download': 'Accept or reject its repairs a pattern at a time. Nothing changes until you do.',
};

function Steps() {
  return (
    <ol className="grid gap-6 sm:grid-cols-3">
      {Object.entries(STEPS).map(([title, text], index) => (
        <li key={title} className="flex gap-3">
          <span className="grid size-5 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs">
            {index + 1}
          </span>
          <p className="text-muted">
            <span className="block font-medium text-ink">{title}</span>
            {text}
          </p>
        </li>
      ))}
    </ol>
  );
}

function DatasetList({ datasets }: { datasets: Output<'listDatasets'> }) {
  return (
    <table className="list-table">
      <thead>
        <tr>
          <th>Name</th>
          <th className="text-right">Rows</th>
          <th className="text-right">Columns</th>
          <th className="text-right">Rows labelled</th>
          <th className="text-right">Last change</th>
        </tr>
      </thead>
      <tbody>
        {datasets.map((dataset) => (
          <tr key={dataset.tableId} className="relative hover:bg-panel">
            <td className="w-2/5 max-w-0">
              <Link
                href={`/tables/${dataset.tableId}`}
                className="flex items-center gap-2 font-medium after:absolute after:inset-0"
              >
                <Table2 aria-hidden="true" className="size-4 shrink-0 text-muted" />
                <span className="truncate">{dataset.name}</span>
              </Link>
            </td>
            <td className="text-right">{figure(dataset.rowCount)}</td>
            <td className="text-right">{figure(dataset.columnCount)}</td>
            <td className="text-right">{figure(dataset.labelCount)}</td>
            <td className="text-right text-muted">
              <Time at={dataset.changedAt} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Datasets() {
  const { isAdmin } = useActor();
  const datasets = useQuery(query('listDatasets', {}));
  if (!datasets.data) return <Pending of={datasets} />;
  const isEmpty = datasets.data.length === 0;
  if (isEmpty && !isAdmin) {
    return (
      <Empty
        icon={<Table2 />}
        title="No datasets yet"
        text="They appear here once an admin gives you a role in one."
      />
    );
  }
  return (
    <main className="flex-1 overflow-auto">
      <div className="mx-auto flex max-w-4xl flex-col gap-6 px-6 py-12">
        <h1 className="font-semibold text-xl">{isEmpty ? 'Clean your first table' : 'Datasets'}</h1>
        {isAdmin && <AddDataset />}
        {isEmpty ? <Steps /> : <DatasetList datasets={datasets.data} />}
      </div>
    </main>
  );
}

export function DatasetsScreen() {
  return (
    <>
      <TopBar />
      <Datasets />
    </>
  );
}
