import { Ellipsis } from 'lucide-react';
import { useState } from 'react';
import { AbsenceDialog } from '@/features/access/accounts/absence';
import { useActor } from '@/features/access/accounts/actor';
import { SignInsDialog } from '@/features/access/accounts/sign-ins-dialog';
import { useSignOn } from '@/features/access/accounts/sign-on';
import type { Output } from '@/server/calls';
import { NumberField, TextField } from '@/ui/fields';
import { ConfirmDialog, FormDialog } from '@/ui/form-dialog';
import { Menu, MenuItem } from '@/ui/menu';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';
import { RenewLinkDialog } from './link-dialog';

export type Person = Output<'listPeople'>['people'][number];

interface DialogProps {
  person: Person;
  onClose: () => void;
}

function DetailsDialog({ person, onClose }: DialogProps) {
  const save = useChange('updatePerson', onClose);
  const { id: userId, name, email, hourlyCost, capacity } = person;
  const form = useForm({ name, email, hourlyCost: hourlyCost || null, capacity }, (values) =>
    save.mutateAsync({ userId, ...values, hourlyCost: values.hourlyCost ?? 0 }),
  );
  return (
    <FormDialog title={`Details of ${person.name}`} action="Save" form={form} onClose={onClose}>
      <div className="grid grid-cols-2 gap-4">
        <TextField label="Name" required autoFocus maxLength={200} {...form.field('name')} />
        <TextField label="Email" type="email" required {...form.field('email')} />
        <NumberField
          label="Hourly cost"
          hint="In the currency of your budgets. Admins and managers see it."
          placeholder="0"
          min={0}
          step="any"
          {...form.field('hourlyCost')}
        />
        <NumberField
          label="Capacity"
          hint="The most open tasks that they are given at a time."
          placeholder="No limit"
          min={1}
          {...form.field('capacity')}
        />
      </div>
    </FormDialog>
  );
}

const ACCESS_CHANGES = {
  promote: {
    change: { isAdmin: true },
    action: 'Make admin',
    title: (name: string) => `Make ${name} an admin?`,
    text: 'They will see every dataset and every column, and can add, change and deactivate people, you included.',
  },
  demote: {
    change: { isAdmin: false },
    action: 'Remove as admin',
    title: (name: string) => `Remove ${name} as an admin?`,
    text: 'They keep the roles that they hold in each dataset.',
  },
  deactivate: {
    change: { isActive: false },
    action: 'Deactivate',
    title: (name: string) => `Deactivate ${name}?`,
    text: 'They are signed out at once, cannot sign in and are given no more work. All that they did stays in the history, and you can reactivate them.',
  },
  reactivate: {
    change: { isActive: true },
    action: 'Reactivate',
    title: (name: string) => `Reactivate ${name}?`,
    text: 'They get back the password, roles and groups that they had.',
  },
};

type AccessChange = keyof typeof ACCESS_CHANGES;

function AccessDialog({ person, kind, onClose }: DialogProps & { kind: AccessChange }) {
  const isSelf = useActor().id === person.id;
  const { change, action, title, text } = ACCESS_CHANGES[kind];
  const save = useChange('setAccess', () => (isSelf ? window.location.assign('/') : onClose()));
  return (
    <ConfirmDialog
      title={title(person.name)}
      action={action}
      isDangerous={kind === 'deactivate'}
      onSubmit={() => save.mutateAsync({ userId: person.id, ...change })}
      onClose={onClose}
    >
      <p className="text-muted">{text}</p>
    </ConfirmDialog>
  );
}

function SecondFactorDialog({ person, onClose }: DialogProps) {
  const reset = useChange('resetSecondFactor', onClose);
  return (
    <ConfirmDialog
      title={`Reset the second factor of ${person.name}?`}
      action="Reset"
      isDangerous
      onSubmit={() => reset.mutateAsync({ userId: person.id })}
      onClose={onClose}
    >
      <p className="text-muted">
        First make sure that it is they who ask. They are signed out everywhere, and need no code until they
        set it up again.
      </p>
    </ConfirmDialog>
  );
}

function IdentityDialog({ person, onClose }: DialogProps) {
  const untie = useChange('untieIdentity', onClose);
  return (
    <ConfirmDialog
      title={`Reset single sign-on for ${person.name}?`}
      action="Reset"
      isDangerous
      onSubmit={() => untie.mutateAsync({ userId: person.id })}
      onClose={onClose}
    >
      <p className="wrap-anywhere text-muted">
        They are signed out everywhere. Whoever the provider next vouches for as {person.email} gets this
        account.
      </p>
    </ConfirmDialog>
  );
}

const linkAction = ({ hasPassword, hasIdentity }: Person) =>
  hasPassword ? 'Reset password…' : hasIdentity ? 'Give a password…' : 'Invite again…';

const DIALOGS = {
  secondFactor: SecondFactorDialog,
  identity: IdentityDialog,
  details: DetailsDialog,
  absence: AbsenceDialog,
  link: RenewLinkDialog,
  signIns: SignInsDialog,
};

export function PersonMenu({ person }: { person: Person }) {
  const [shown, setShown] = useState<keyof typeof DIALOGS>();
  const [asked, setAsked] = useState<AccessChange>();
  const { hasPasswords } = useSignOn();
  const isOther = useActor().id !== person.id;
  const Shown = shown && DIALOGS[shown];
  const changes: AccessChange[] = person.isActive
    ? [person.isAdmin ? 'demote' : 'promote', 'deactivate']
    : ['reactivate'];
  return (
    <>
      <Menu look="quiet" label={`Change ${person.name}`} trigger={<Ellipsis />}>
        <MenuItem onClick={() => setShown('details')}>Edit details…</MenuItem>
        {person.isActive && (
          <>
            <MenuItem onClick={() => setShown('absence')}>Set absence…</MenuItem>
            {hasPasswords && <MenuItem onClick={() => setShown('link')}>{linkAction(person)}</MenuItem>}
            {isOther && person.hasSecondFactor && (
              <MenuItem onClick={() => setShown('secondFactor')}>Reset second factor…</MenuItem>
            )}
            {isOther && person.hasIdentity && (
              <MenuItem onClick={() => setShown('identity')}>Reset single sign-on…</MenuItem>
            )}
            {(person.hasPassword || person.hasIdentity) && (
              <MenuItem onClick={() => setShown('signIns')}>End all sign-ins…</MenuItem>
            )}
          </>
        )}
        {changes.map((kind) => (
          <MenuItem key={kind} onClick={() => setAsked(kind)}>
            {ACCESS_CHANGES[kind].action}…
          </MenuItem>
        ))}
      </Menu>
      {Shown && <Shown person={person} onClose={() => setShown(undefined)} />}
      {asked && <AccessDialog person={person} kind={asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}
