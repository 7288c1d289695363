'use client';

import { ALL_ROLES } from '@emend/core/permissions';
import { useQuery } from '@tanstack/react-query';
import { UserPlus } from 'lucide-react';
import { useState } from 'react';
import { useActor } from '@/features/access/accounts/actor';
import { ROLE_DUTIES, type Role, roleTitle } from '@/features/access/accounts/role-names';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { query } from '@/ui/call';
import { DialogButton } from '@/ui/dialog-button';
import { Checklist, SelectField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Link } from '@/ui/link';
import { Page } from '@/ui/page';
import { Notice, Pending } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';
import { Knowledge } from './knowledge';
import { RoleMatrix } from './role-matrix';
import { holderOf, holderOptions, type Team } from './team';

const ROLE_OPTIONS = ALL_ROLES.map((role) => ({
  value: role,
  label: roleTitle(role),
  hint: ROLE_DUTIES[role],
}));

function NobodyLeft() {
  return (
    <Notice tone="info">
      Everyone with an account is in this team.{' '}
      {useActor().isAdmin ? (
        <Link href="/people" className="font-medium text-accent underline">
          Invite more people
        </Link>
      ) : (
        'An admin of the installation can invite more.'
      )}
    </Notice>
  );
}

function AddDialog({ others, onClose }: { others: Team['others']; onClose: () => void }) {
  const { id: datasetId } = useDataset();
  // Fixed when it opens, so that the choice does not jump as the chosen one joins the team.
  const [options] = useState(holderOptions(others));
  const add = useChange('setRoles', onClose);
  const form = useForm({ who: options[0]?.value, roles: [] as Role[] }, ({ who, roles }) =>
    add.mutateAsync({
      datasetId,
      holder: holderOf(options, who),
      roles: Object.fromEntries(roles.map((role) => [role, true])),
    }),
  );
  return (
    <FormDialog
      title="Add to the team"
      action="Add"
      disabled={form.values.roles.length === 0}
      form={form}
      onClose={onClose}
    >
      {options.length > 0 ? (
        <>
          <SelectField label="Person or group" autoFocus options={options} {...form.field('who')} />
          <Checklist legend="Roles" options={ROLE_OPTIONS} {...form.field('roles')} />
        </>
      ) : (
        <NobodyLeft />
      )}
    </FormDialog>
  );
}

export function TeamScreen() {
  const { id: datasetId, can } = useDataset();
  const team = useQuery(query('getTeam', { datasetId }));
  if (!team.data) return <Pending of={team} />;
  return (
    <Page
      title="Team"
      text="A person may hold several roles, their own or a group’s. Admins of the installation manage every dataset, and set cost and capacity under People."
      actions={
        can.includes('manage') && (
          <DialogButton
            look="primary"
            dialog={(close) => <AddDialog others={team.data.others} onClose={close} />}
          >
            <UserPlus />
            Add to the team
          </DialogButton>
        )
      }
    >
      <RoleMatrix {...team.data} />
      <Knowledge {...team.data} />
    </Page>
  );
}
