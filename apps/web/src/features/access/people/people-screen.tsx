'use client';

import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { UserPlus } from 'lucide-react';
import { AwayBadge } from '@/features/access/accounts/absence';
import { useSignOn } from '@/features/access/accounts/sign-on';
import { TopBar } from '@/features/access/accounts/top-bar';
import { Badge } from '@/ui/badge';
import { followed } from '@/ui/call';
import { DialogButton } from '@/ui/dialog-button';
import { Page } from '@/ui/page';
import { Pending } from '@/ui/states';
import { actionColumn, Table } from '@/ui/table';
import { COST_COLUMNS } from './cost-columns';
import { Groups } from './groups';
import { InviteDialog } from './link-dialog';
import { type Person, PersonMenu } from './person-menu';

function Standing({
  isActive,
  isAdmin,
  hasPassword,
  hasIdentity,
  hasSecondFactor,
  hasLink,
  awayUntil,
}: Person) {
  const { providerName } = useSignOn();
  const hasJoined = hasPassword || hasIdentity;
  if (!isActive) return <Badge>Deactivated</Badge>;
  return (
    <>
      {isAdmin && <Badge tone="accent">Admin</Badge>}
      {hasLink && <Badge>{hasJoined ? 'Reset link made' : 'Invited'}</Badge>}
      {/* The provider lets them in with no link. */}
      {!hasLink &&
        !hasJoined &&
        (providerName ? <Badge>Invited</Badge> : <Badge tone="bad">Invitation ended</Badge>)}
      {hasSecondFactor && <Badge>Second factor</Badge>}
      <AwayBadge until={awayUntil} />
    </>
  );
}

function People() {
  const listed = useQuery(followed('listPeople', {}));
  if (!listed.data) return <Pending of={listed} />;
  return (
    <Page
      title="People"
      text="Everyone who has an account here. Give them roles on each dataset’s Team tab."
      actions={
        <DialogButton look="primary" dialog={(close) => <InviteDialog onClose={close} />}>
          <UserPlus />
          Invite
        </DialogButton>
      }
    >
      <Table<Person>
        rows={listed.data.people}
        rowKey={({ id }) => id}
        rowProps={({ isActive }) => ({ className: clsx(!isActive && 'text-muted') })}
        columns={[
          {
            title: 'Name',
            className: 'w-5/12 max-w-0',
            cell: (person) => (
              <span className="flex items-center gap-2">
                <span className="truncate font-medium">{person.name}</span>
                <Standing {...person} />
              </span>
            ),
          },
          { title: 'Email', className: 'w-1/3 max-w-0 text-muted', text: ({ email }) => email },
          ...COST_COLUMNS,
          actionColumn((person) => <PersonMenu person={person} />),
        ]}
      />
      <Groups {...listed.data} />
    </Page>
  );
}

export function PeopleScreen() {
  return (
    <>
      <TopBar />
      <main className="flex min-h-0 flex-1">
        <People />
      </main>
    </>
  );
}
