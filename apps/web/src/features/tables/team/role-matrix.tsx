import { ALL_ROLES } from '@emend/core/permissions';
import { counted } from '@emend/text/words';
import { Check, Users } from 'lucide-react';
import { type ReactNode, startTransition, useOptimistic } from 'react';
import { toast } from 'sonner';
import { AwayBadge } from '@/features/access/accounts/absence';
import { ROLE_DUTIES, ROLE_NAMES, type Role, roleTitle } from '@/features/access/accounts/role-names';
import { TermsCells, TermsHeaders } from '@/features/access/people/terms';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { Badge } from '@/ui/badge';
import { Checkbox, toggled } from '@/ui/fields';
import { useChange } from '@/ui/use-change';
import type { Holder, Team } from './team';

function RoleCells(props: {
  holder: Holder;
  name: string;
  roles: Role[];
  groupRoles?: Team['people'][number]['groupRoles'];
}) {
  const { holder, name, groupRoles = [] } = props;
  const { id: datasetId, can } = useDataset();
  const [roles, showRoles] = useOptimistic(props.roles);
  const change = useChange('setRoles');
  const set = (role: Role, isHeld: boolean) =>
    startTransition(async () => {
      const next = toggled(roles, role, isHeld);
      showRoles(next);
      const isSaved = await change.mutateAsync({ datasetId, holder, roles: { [role]: isHeld } }).then(
        () => true,
        () => false,
      );
      // The row goes with its last role, and a slip should not mean looking for them again.
      if (isSaved && next.length + groupRoles.length === 0) {
        const undo = () => change.mutate({ datasetId, holder, roles: { [role]: true } });
        toast(`${name} is out of the team`, { action: { label: 'Undo', onClick: undo } });
      }
    });
  return ALL_ROLES.map((role) => {
    const groups = groupRoles.filter((held) => held.role === role).map(({ group }) => group);
    const label = `${name} as ${ROLE_NAMES[role]}`;
    const through = `Through ${groups.join(', ')}`;
    return (
      <td key={role} className="relative p-0!">
        {can.includes('manage') ? (
          <Checkbox
            hideLabel
            label={label}
            className="justify-center py-2"
            checked={roles.includes(role)}
            onChange={(isHeld) => set(role, isHeld)}
          />
        ) : (
          (roles.includes(role) || groups.length > 0) && (
            <Check role="img" aria-label={label} className="mx-auto size-4 text-accent" />
          )
        )}
        {groups.length > 0 && (
          <span title={through} className="absolute top-1/2 left-1/2 ml-3 -translate-y-1/2 text-accent">
            <Users role="img" aria-label={through} className="size-3.5" />
          </span>
        )}
      </td>
    );
  });
}

const NameCell = ({ name, title, children }: { name: string; title?: string; children: ReactNode }) => (
  <td className="w-full max-w-0">
    <span className="flex items-center gap-2">
      <span className="truncate font-medium" title={title}>
        {name}
      </span>
      {children}
    </span>
  </td>
);

export function RoleMatrix({ people, groups }: Team) {
  return (
    <div className="flex flex-col gap-4">
      <table className="list-table">
        <thead>
          <tr>
            <th>Person or group</th>
            {ALL_ROLES.map((role) => (
              <th
                key={role}
                title={ROLE_DUTIES[role]}
                className="min-w-19 whitespace-nowrap px-2! text-center"
              >
                {roleTitle(role)}
              </th>
            ))}
            <TermsHeaders />
          </tr>
        </thead>
        <tbody>
          {groups.map((group) => (
            <tr key={group.id} className="hover:bg-panel">
              <NameCell name={group.name}>
                <Badge>
                  <Users aria-hidden="true" />
                  {counted(group.memberIds.length, 'member')}
                </Badge>
              </NameCell>
              <RoleCells holder={{ groupId: group.id }} {...group} />
              <td colSpan={2} />
            </tr>
          ))}
          {people.map((person) => (
            <tr key={person.id} className="hover:bg-panel">
              <NameCell name={person.name} title={person.email}>
                {person.isActive ? <AwayBadge until={person.awayUntil} /> : <Badge>Deactivated</Badge>}
              </NameCell>
              <RoleCells holder={{ userId: person.id }} {...person} />
              <TermsCells {...person} />
            </tr>
          ))}
        </tbody>
      </table>
      {people.some(({ groupRoles }) => groupRoles.length > 0) && (
        <p className="-mt-2 flex items-center gap-1.5 px-3 text-muted text-xs">
          <Users aria-hidden="true" className="size-3.5 text-accent" />
          Held through a group
        </p>
      )}
      <dl className="grid gap-x-8 gap-y-1.5 rounded-lg bg-panel p-3 text-xs md:grid-flow-col md:grid-rows-3">
        {ALL_ROLES.map((role) => (
          <div key={role} className="flex">
            <dt className="w-26 shrink-0 font-medium">{roleTitle(role)}</dt>
            <dd className="text-muted">{ROLE_DUTIES[role]}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
