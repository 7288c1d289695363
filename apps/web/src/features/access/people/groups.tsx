import { Ellipsis, Plus, Users } from 'lucide-react';
import { useState } from 'react';
import { useSignOn } from '@/features/access/accounts/sign-on';
import type { Output } from '@/server/calls';
import { DialogButton } from '@/ui/dialog-button';
import { AS_TYPED, Checklist, TextField } from '@/ui/fields';
import { ConfirmDialog, FormDialog } from '@/ui/form-dialog';
import { Menu, MenuItem } from '@/ui/menu';
import { Section } from '@/ui/page';
import { actionColumn, Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';
import type { Person } from './person-menu';

type Group = Output<'listPeople'>['groups'][number];

function GroupDialog({ group, people, onClose }: { group?: Group; people: Person[]; onClose: () => void }) {
  const save = useChange('saveGroup', onClose);
  const { providerName } = useSignOn();
  const form = useForm(
    { name: group?.name ?? '', providerGroup: group?.providerGroup ?? '', memberIds: group?.memberIds ?? [] },
    (values) => save.mutateAsync({ groupId: group?.id, ...values }),
  );
  return (
    <FormDialog
      title={group ? `Edit ${group.name}` : 'New group'}
      action="Save"
      form={form}
      onClose={onClose}
    >
      <TextField label="Name" required autoFocus maxLength={200} {...form.field('name')} />
      {(providerName || group?.providerGroup) && (
        <TextField
          label="Group at your provider"
          hint="Exactly as the provider writes it. Its people get an account here, and join or leave this group each time that they sign in."
          {...AS_TYPED}
          {...form.field('providerGroup')}
        />
      )}
      <Checklist
        legend={form.values.providerGroup ? 'Members, whatever the provider says' : 'Members'}
        className="max-h-64 grid-cols-2 overflow-auto rounded-md border p-3"
        options={people
          .filter(({ id, isActive }) => isActive || group?.memberIds.includes(id))
          .map(({ id, name, email }) => ({ value: id, label: name, hint: email }))}
        {...form.field('memberIds')}
      />
    </FormDialog>
  );
}

function GroupMenu({ group, people }: { group: Group; people: Person[] }) {
  const [shown, setShown] = useState<'edit' | 'delete'>();
  const close = () => setShown(undefined);
  const remove = useChange('deleteGroup');
  return (
    <>
      <Menu look="quiet" label={`Change ${group.name}`} trigger={<Ellipsis />}>
        <MenuItem onClick={() => setShown('edit')}>Edit…</MenuItem>
        <MenuItem onClick={() => setShown('delete')}>Delete…</MenuItem>
      </Menu>
      {shown === 'edit' && <GroupDialog group={group} people={people} onClose={close} />}
      {shown === 'delete' && (
        <ConfirmDialog
          title={`Delete ${group.name}?`}
          action="Delete group"
          isDangerous
          onSubmit={() => remove.mutateAsync({ groupId: group.id })}
          onClose={close}
        >
          <p className="text-muted">
            Its members lose the roles and declared knowledge that they have through it, and a job that names
            it finds nobody there.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}

export function Groups({ groups, people }: Output<'listPeople'>) {
  const membersOf = ({ memberIds, providedIds }: Group) =>
    people.flatMap(({ id, name }) => ([...memberIds, ...providedIds].includes(id) ? name : [])).join(', ');
  return (
    <Section
      title="Groups"
      text="Give a group a role, knowledge or a place in a job, and each of its members has it."
      actions={
        <DialogButton dialog={(close) => <GroupDialog people={people} onClose={close} />}>
          <Plus />
          New group
        </DialogButton>
      }
    >
      <Table
        rows={groups}
        rowKey={({ id }) => id}
        empty="No groups yet."
        columns={[
          {
            title: 'Name',
            className: 'w-1/3 max-w-0 font-medium',
            cell: ({ name }) => (
              <span className="flex items-center gap-2">
                <Users aria-hidden="true" className="size-4 shrink-0 text-muted" />
                <span className="truncate">{name}</span>
              </span>
            ),
          },
          {
            title: 'Members',
            className: 'wrap-anywhere text-muted',
            cell: (group) => (
              <>
                {membersOf(group) || 'Nobody yet'}
                {group.providerGroup && (
                  <span className="block text-xs">Follows “{group.providerGroup}” at your provider</span>
                )}
              </>
            ),
          },
          actionColumn((group: Group) => <GroupMenu {...{ group, people }} />),
        ]}
      />
    </Section>
  );
}
