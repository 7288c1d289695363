'use client';

import { ALL_ROLES } from '@emend/core/permissions';
import { useQuery } from '@tanstack/react-query';
import { EyeOff, Lock } from 'lucide-react';
import { startTransition, useOptimistic } from 'react';
import { ROLE_NAMES, roleTitle } from '@/features/access/accounts/role-names';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { Checkbox, toggled } from '@/ui/fields';
import { Page } from '@/ui/page';
import { Pending } from '@/ui/states';
import { useChange } from '@/ui/use-change';

type Table = Output<'getColumnSettings'>[number];
type Column = Table['columns'][number];

const HIDEABLE = ALL_ROLES.filter((role) => role !== 'admin');

function ColumnRow({ tableId, column: saved }: { tableId: string; column: Column }) {
  const [column, show] = useOptimistic(saved);
  const change = useChange('setColumn');
  const { id: columnId, title, isProtected } = column;
  const hiddenFrom = HIDEABLE.filter((role) => column.hiddenFrom.includes(role));
  const set = (changes: { isProtected?: boolean; hiddenFrom?: typeof hiddenFrom }) =>
    startTransition(async () => {
      show({ ...column, ...changes });
      // A refusal has been shown, and the boxes go back by themselves.
      await change.mutateAsync({ tableId, columnId, isProtected, hiddenFrom, ...changes }).catch(() => {});
    });
  return (
    <tr className="hover:bg-panel">
      <td className="w-full max-w-0 truncate font-medium">{title}</td>
      <td className="p-0!">
        <Checkbox
          hideLabel
          label={`Protect ${title}`}
          className="justify-center py-2"
          checked={isProtected}
          onChange={(isProtected) => set({ isProtected })}
        />
      </td>
      {HIDEABLE.map((role, index) => (
        <td key={role} className={index === 0 ? 'border-l p-0!' : 'p-0!'}>
          <Checkbox
            hideLabel
            label={`Hide ${title} from ${ROLE_NAMES[role]}s`}
            className="justify-center py-2"
            checked={hiddenFrom.includes(role)}
            onChange={(isHidden) => set({ hiddenFrom: toggled(hiddenFrom, role, isHidden) })}
          />
        </td>
      ))}
    </tr>
  );
}

function ColumnMatrix({ id, name, columns }: Table) {
  return (
    <table aria-label={name} className="list-table">
      <thead className="sticky top-0 z-1 bg-page">
        <tr>
          <th rowSpan={2} className="max-w-0 truncate align-bottom">
            Columns of {name}
          </th>
          <th rowSpan={2} className="min-w-28 text-center align-bottom">
            Protected
          </th>
          <th colSpan={HIDEABLE.length} className="border-b-0! border-l pb-0! text-center text-ink!">
            Hidden from
          </th>
        </tr>
        <tr>
          {HIDEABLE.map((role) => (
            <th key={role} className="min-w-28 whitespace-nowrap text-center first:border-l">
              {roleTitle(role)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {columns.map((column) => (
          <ColumnRow key={column.id} tableId={id} column={column} />
        ))}
      </tbody>
    </table>
  );
}

const MEANINGS = [
  {
    Icon: Lock,
    title: 'Protected',
    text: 'No program changes the column unasked, and a validator inspects every repair to it.',
  },
  {
    Icon: EyeOff,
    title: 'Hidden',
    text: 'The role does not get the column in pages or downloads. It still shows to anyone who holds one role that it is not hidden from, and always to admins.',
  },
];

export function ColumnsScreen() {
  const { id: datasetId } = useDataset();
  const tables = useQuery(query('getColumnSettings', { datasetId }));
  if (!tables.data) return <Pending of={tables} />;
  return (
    <Page title="Columns" text="Changes take effect at once, and stand in the table’s history.">
      <div className="grid gap-6 rounded-lg bg-panel p-4 sm:grid-cols-2">
        {MEANINGS.map(({ Icon, title, text }) => (
          <p key={title} className="flex gap-2.5 text-muted">
            <Icon aria-hidden="true" className="mt-0.5 size-4 shrink-0" />
            <span>
              <span className="block font-medium text-ink">{title}</span>
              {text}
            </span>
          </p>
        ))}
      </div>
      {tables.data.map((table) => (
        <ColumnMatrix key={table.id} {...table} />
      ))}
    </Page>
  );
}
