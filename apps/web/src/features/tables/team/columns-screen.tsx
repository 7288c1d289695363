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
import { Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';

type Settings = Output<'getColumnSettings'>[number];
type Column = Settings['columns'][number];

const HIDEABLE = ALL_ROLES.filter((role) => role !== 'admin');
const BOXES = 'min-w-28 whitespace-nowrap text-center [td&]:p-0!';

const hiddenFrom = (column: Column) => HIDEABLE.filter((role) => column.hiddenFrom.includes(role));

function ColumnMatrix({ id: tableId, name, columns: saved }: Settings) {
  const [columns, show] = useOptimistic(saved, (all, changed: Column) =>
    all.map((one) => (one.id === changed.id ? changed : one)),
  );
  const change = useChange('setColumn');
  const set = (column: Column) =>
    startTransition(async () => {
      show(column);
      const { id: columnId, isProtected } = column;
      // A refusal has been shown, and the boxes go back by themselves.
      await change
        .mutateAsync({ tableId, columnId, isProtected, hiddenFrom: hiddenFrom(column) })
        .catch(() => {});
    });
  const box = (label: string, checked: boolean, onChange: (checked: boolean) => void) => (
    <Checkbox hideLabel className="justify-center py-2" {...{ label, checked, onChange }} />
  );
  return (
    <Table
      label={name}
      hasStickyHead
      className="[&_tbody_tr]:hover:bg-panel"
      rows={columns}
      rowKey={({ id }) => id}
      columns={[
        { title: `Columns of ${name}`, className: 'w-full max-w-0 font-medium', text: ({ title }) => title },
        {
          title: 'Protected',
          className: `${BOXES} border-r`,
          cell: (column: Column) =>
            box(`Protect ${column.title}`, column.isProtected, (isProtected) =>
              set({ ...column, isProtected }),
            ),
        },
        {
          title: 'Hidden from',
          className: 'border-b-0! pb-0! text-center text-ink!',
          columns: HIDEABLE.map((role) => ({
            title: roleTitle(role),
            className: BOXES,
            cell: (column: Column) =>
              box(
                `Hide ${column.title} from ${ROLE_NAMES[role]}s`,
                column.hiddenFrom.includes(role),
                (isHidden) => set({ ...column, hiddenFrom: toggled(column.hiddenFrom, role, isHidden) }),
              ),
          })),
        },
      ]}
    />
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
