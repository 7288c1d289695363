import { Ellipsis, Plus, Users } from 'lucide-react';
import { useState } from 'react';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { Checkbox, TextField, toggled } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Menu, MenuItem } from '@/ui/menu';
import { Placeholder, Section } from '@/ui/page';
import { useChange } from '@/ui/use-change';
import type { Person } from './person-menu';

type Group = Output<'listPeople'>['groups'][number];

function GroupDialog({ group, people, onClose }: { group?: Group; people: Person[]; onClose: () => void }) {
  const [name, setName] = useState(group?.name ?? '');
  const [memberIds, setMemberIds] = useState(group?.memberIds ?? []);
  const save = useChange('saveGroup', onClose);
  return (
    <FormDialog
      title={group ? `Edit ${group.name}` : 'New group'}
      action="Save"
      disabled={save.isPending}
      onSubmit={() => save.mutate({ groupId: group?.id, name, memberIds })}
      onClose={onClose}
    >
      <TextField label="Name" required autoFocus maxLength={200} value={name} onChange={setName} />
      <fieldset>
        <legend className="mb-1 font-medium">Members</legend>
        <div className="grid max-h-64 grid-cols-2 gap-x-4 gap-y-2 overflow-auto rounded-md border p-3">
          {people
            .filter(({ id, isActive }) => isActive || group?.memberIds.includes(id))
            .map(({ id, name, email }) => (
              <Checkbox
                key={id}
                label={name}
                hint={email}
                checked={memberIds.includes(id)}
                onChange={(isIn) => setMemberIds(toggled(memberIds, id, isIn))}
              />
            ))}
        </div>
      </fieldset>
    </FormDialog>
  );
}

function GroupRow({ group, people }: { group: Group; people: Person[] }) {
  const [shown, setShown] = useState<'edit' | 'delete'>();
  const close = () => setShown(undefined);
  const remove = useChange('deleteGroup');
  const members = people.filter(({ id }) => group.memberIds.includes(id));
  return (
    <tr>
      <td className="w-1/3 max-w-0">
        <span className="flex items-center gap-2 font-medium">
          <Users aria-hidden="true" className="size-4 shrink-0 text-muted" />
          <span className="truncate">{group.name}</span>
        </span>
      </td>
      <td className="wrap-anywhere text-muted">
        {members.map(({ name }) => name).join(', ') || 'Nobody yet'}
      </td>
      <td className="w-0 py-1!">
        <Menu look="quiet" label={`Change ${group.name}`} trigger={<Ellipsis />}>
          <MenuItem onClick={() => setShown('edit')}>Edit…</MenuItem>
          <MenuItem onClick={() => setShown('delete')}>Delete…</MenuItem>
        </Menu>
        {shown === 'edit' && <GroupDialog group={group} people={people} onClose={close} />}
        {shown === 'delete' && (
          <FormDialog
            title={`Delete ${group.name}?`}
            action="Delete group"
            isDangerous
            disabled={remove.isPending}
            onSubmit={() => remove.mutate({ groupId: group.id })}
            onClose={close}
          >
            <p className="text-muted">
              Its members lose the roles and declared knowledge that they have through it, and a job that
              names it finds nobody there.
            </p>
          </FormDialog>
        )}
      </td>
    </tr>
  );
}

export function Groups({ groups, people }: Output<'listPeople'>) {
  const [isAdding, setIsAdding] = useState(false);
  return (
    <Section
      title="Groups"
      text="Give a group a role, knowledge or a place in a job, and each of its members has it."
      actions={
        <Button onClick={() => setIsAdding(true)}>
          <Plus />
          New group
        </Button>
      }
    >
      {groups.length === 0 ? (
        <Placeholder>No groups yet.</Placeholder>
      ) : (
        <table className="list-table">
          <thead>
            <tr>
              <th>Name</th>
              <th colSpan={2}>Members</th>
            </tr>
          </thead>
          <tbody>
            {groups.map((group) => (
              <GroupRow key={group.id} group={group} people={people} />
            ))}
          </tbody>
        </table>
      )}
      {isAdding && <GroupDialog people={people} onClose={() => setIsAdding(false)} />}
    </Section>
  );
}
