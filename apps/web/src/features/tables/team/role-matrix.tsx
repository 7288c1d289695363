import { ALL_ROLES } from '@emend/core/permissions';
import { counted } from '@emend/text/words';
import { Check, Users } from 'lucide-react';
import { startTransition, useOptimistic } from 'react';
import { toast } from 'sonner';
import { AwayBadge } from '@/features/access/accounts/absence';
import { ROLE_DUTIES, ROLE_NAMES, type Role, roleTitle } from '@/features/access/accounts/role-names';
import { COST_COLUMNS } from '@/features/access/people/cost-columns';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { Badge } from '@/ui/badge';
import { Checkbox, toggled } from '@/ui/fields';
import { Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';
import type { Holder, Team } from './team';

type Member = Team['people' | 'groups'][number];

const groupRolesOf = (member: Member) => ('groupRoles' in member ? member.groupRoles : []);

/** The groups and the people, whose roles show a change before it is saved. */
function useMembers({ people, groups }: Team) {
  const { id: datasetId } = useDataset();
  const [members, show] = useOptimistic<Member[], Member>([...groups, ...people], (all, changed) =>
    all.map((one) => (one.id === changed.id ? changed : one)),
  );
  const change = useChange('setRoles');
  const setRole = (member: Member, role: Role, isHeld: boolean) =>
    startTransition(async () => {
      const holder: Holder = 'memberIds' in member ? { groupId: member.id } : { userId: member.id };
      const roles = toggled(member.roles, role, isHeld);
      show({ ...member, roles });
      const isSaved = await change.mutateAsync({ datasetId, holder, roles: { [role]: isHeld } }).then(
        () => true,
        () => false,
      );
      // The row goes with its last role, and a wrong click should not mean looking for them again.
      if (isSaved && roles.length + groupRolesOf(member).length === 0) {
        const undo = () => change.mutate({ datasetId, holder, roles: { [role]: true } });
        toast(`${member.name} is out of the team`, { action: { label: 'Undo', onClick: undo } });
      }
    });
  return { members, setRole };
}

function RoleBox({
  member,
  role,
  onChange,
}: {
  member: Member;
  role: Role;
  onChange: (is: boolean) => void;
}) {
  const groups = groupRolesOf(member).flatMap((held) => (held.role === role ? held.group : []));
  const label = `${member.name} as ${ROLE_NAMES[role]}`;
  const through = `Through ${groups.join(', ')}`;
  const checked = member.roles.includes(role);
  return (
    <>
      {useDataset().can.includes('manage') ? (
        <Checkbox hideLabel className="justify-center py-2" {...{ label, checked, onChange }} />
      ) : (
        (checked || groups.length > 0) && (
          <Check role="img" aria-label={label} className="mx-auto size-4 text-accent" />
        )
      )}
      {groups.length > 0 && (
        <span title={through} className="absolute top-1/2 left-1/2 ml-3 -translate-y-1/2 text-accent">
          <Users role="img" aria-label={through} className="size-3.5" />
        </span>
      )}
    </>
  );
}

const nameOf = (member: Member) => (
  <span className="flex items-center gap-2">
    <span className="truncate font-medium" title={'email' in member ? member.email : undefined}>
      {member.name}
    </span>
    {'memberIds' in member ? (
      <Badge>
        <Users aria-hidden="true" />
        {counted(member.memberIds.length, 'member')}
      </Badge>
    ) : member.isActive ? (
      <AwayBadge until={member.awayUntil} />
    ) : (
      <Badge>Deactivated</Badge>
    )}
  </span>
);

export function RoleMatrix(team: Team) {
  const { members, setRole } = useMembers(team);
  return (
    <div className="flex flex-col gap-4">
      <Table<Member>
        className="[&_tbody_tr]:hover:bg-panel"
        rows={members}
        rowKey={({ id }) => id}
        columns={[
          { title: 'Person or group', className: 'w-full max-w-0', cell: nameOf },
          ...ALL_ROLES.map((role) => ({
            title: roleTitle(role),
            hint: ROLE_DUTIES[role],
            className: 'relative min-w-19 whitespace-nowrap px-2! text-center [td&]:p-0!',
            cell: (member: Member) => (
              <RoleBox {...{ member, role }} onChange={(isHeld) => setRole(member, role, isHeld)} />
            ),
          })),
          ...COST_COLUMNS,
        ]}
      />
      {team.people.some(({ groupRoles }) => groupRoles.length > 0) && (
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
