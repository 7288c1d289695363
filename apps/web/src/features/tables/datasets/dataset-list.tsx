'use client';

import { LABEL_GOAL } from '@emend/core/methods';
import { useQuery } from '@tanstack/react-query';
import { Table2 } from 'lucide-react';
import { useActor } from '@/features/access/accounts/actor';
import { AddTable } from '@/features/tables/import/add-table';
import { followed } from '@/ui/call';
import { Empty, Pending } from '@/ui/states';
import { TableList } from './table-list';

const STEPS = {
  'Add a table': 'Upload a file, or start with a generated sample of orders.',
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

/** The actor's datasets under a heading, and for an admin the box that adds one. */
export function DatasetList() {
  const { isAdmin } = useActor();
  const datasets = useQuery(followed('listDatasets', {}));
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
    <div className="flex flex-col gap-6">
      <h2 className="font-semibold text-xl">{isEmpty ? 'Clean your first table' : 'Datasets'}</h2>
      {!isEmpty && <TableList datasets={datasets.data} />}
      {isAdmin && <AddTable />}
      {isEmpty && <Steps />}
    </div>
  );
}
