'use client';

import { ALL_ROLES } from '@emend/core/permissions';
import { useQuery } from '@tanstack/react-query';
import { EyeOff, Lock } from 'lucide-react';
import { startTransition, useOptimistic } from 'react';
import { ROLE_NAMES, roleTitle } from '@/features/access/accounts/role-names';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { DialogButton } from '@/ui/dialog-button';
import { Checkbox, Checklist, toggled } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Page } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

type People = Output<'getColumnSettings'>['people'];
type Settings = Output<'getColumnSettings'>['tables'][number];
type Column = Settings['columns'][number];

const HIDEABLE = ALL_ROLES.filter((role) => role !== 'admin');
const BOXES = 'min-w-24 whitespace-nowrap text-center [td&]:p-0!';

const hiddenFrom = (column: Column) => HIDEABLE.filter((role) => column.hiddenFrom.includes(role));

function PeopleDialog(props: { tableId: string; column: Column; people: People; onClose: () => void }) {
  const { tableId, column, people, onClose } = props;
  const { id: columnId, isProtected, hiddenFromPeople } = column;
  const change = useChange('setColumn', onClose);
  const form = useForm({ hiddenFromPeople }, (chosen) =>
    change.mutateAsync({ tableId, columnId, isProtected, hiddenFrom: hiddenFrom(column), ...chosen }),
  );
  const options = people
    .toSorted((a, b) => Number(b.isInTeam) - Number(a.isInTeam))
    .map(({ id, name, email, isInTeam }) => ({
      value: id,
      label: name,
      hint: isInTeam ? email : `${email}, not in this team`,
    }));
  return (
    <FormDialog
      title={`Hide ${column.title} from people`}
      action="Save"
      disabled={options.length === 0}
      {...{ form, onClose }}
    >
      {options.length > 0 ? (
        <Checklist
          legend="They will not see it, whatever their roles"
          options={options}
          {...form.field('hiddenFromPeople')}
        />
      ) : (
        <p className="text-muted">Everyone is an admin, and nothing is hidden from an admin.</p>
      )}
    </FormDialog>
  );
}

function ColumnMatrix({ id: tableId, name, columns: saved, people }: Settings & { people: People }) {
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
  function peopleOf(column: Column) {
    const names = people.flatMap(({ id, name }) => (column.hiddenFromPeople.includes(id) ? name : []));
    const text = names.length > 1 ? `${names.length} people` : (names[0] ?? 'Choose…');
    return (
      <DialogButton
        small
        look={names.length > 0 ? undefined : 'quiet'}
        className="max-w-28"
        title={names.join(', ')}
        aria-label={`Hide ${column.title} from people: ${text}`}
        dialog={(onClose) => <PeopleDialog {...{ tableId, column, people, onClose }} />}
      >
        <span className="truncate">{text}</span>
      </DialogButton>
    );
  }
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
          columns: [
            ...HIDEABLE.map((role) => ({
              title: roleTitle(role),
              className: BOXES,
              cell: (column: Column) =>
                box(
                  `Hide ${column.title} from ${ROLE_NAMES[role]}s`,
                  column.hiddenFrom.includes(role),
                  (isHidden) => set({ ...column, hiddenFrom: toggled(column.hiddenFrom, role, isHidden) }),
                ),
            })),
            { title: 'People', className: BOXES, cell: peopleOf },
          ],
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
    text: 'The role or person does not get the column in pages or downloads. Hidden from a role, it still shows to anyone who holds another. Admins always see it.',
  },
];

export function ColumnsScreen() {
  const { id: datasetId } = useDataset();
  const settings = useQuery(query('getColumnSettings', { datasetId }));
  if (!settings.data) return <Pending of={settings} />;
  const { tables, people } = settings.data;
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
      {tables.map((table) => (
        <ColumnMatrix key={table.id} {...table} people={people} />
      ))}
    </Page>
  );
}
