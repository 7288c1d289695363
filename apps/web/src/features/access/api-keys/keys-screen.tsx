'use client';

import { useQuery } from '@tanstack/react-query';
import { BookOpen, Plus } from 'lucide-react';
import { useState } from 'react';
import { TopBar } from '@/features/access/accounts/top-bar';
import type { Output } from '@/server/calls';
import { Button, LinkButton } from '@/ui/button';
import { followed } from '@/ui/call';
import { Page } from '@/ui/page';
import { Pending } from '@/ui/states';
import { actionColumn, Table } from '@/ui/table';
import { Time } from '@/ui/time';
import { NewKeyDialog, RevokeKeyDialog } from './key-dialogs';

type Key = Output<'listApiKeys'>[number];

function KeysPage() {
  const keys = useQuery(followed('listApiKeys', {}));
  const [shown, setShown] = useState<'new' | Key>();
  const close = () => setShown(undefined);
  if (!keys.data) return <Pending of={keys} />;
  const actions = (
    <>
      <LinkButton href="/api-reference">
        <BookOpen />
        API reference
      </LinkButton>
      <Button look="primary" onClick={() => setShown('new')}>
        <Plus />
        New key
      </Button>
    </>
  );
  return (
    <Page
      title="API keys"
      text="A key lets a program work as you until you revoke it, even if you change your password."
      actions={actions}
    >
      <Table
        rows={keys.data}
        rowKey={({ id }) => id}
        empty="You have no keys yet."
        columns={[
          { title: 'Name', className: 'w-1/2 max-w-0 font-medium', text: ({ name }) => name },
          { title: 'Made', className: 'text-muted', cell: ({ createdAt }) => <Time at={createdAt} /> },
          {
            title: 'Last used',
            className: 'text-muted',
            cell: (key) => (key.usedAt ? <Time at={key.usedAt} /> : 'Never'),
          },
          actionColumn((key: Key) => (
            <Button small look="quiet" aria-label={`Revoke ${key.name}`} onClick={() => setShown(key)}>
              Revoke
            </Button>
          )),
        ]}
      />
      {shown === 'new' && <NewKeyDialog onClose={close} />}
      {typeof shown === 'object' && <RevokeKeyDialog id={shown.id} name={shown.name} onClose={close} />}
    </Page>
  );
}

export function KeysScreen() {
  return (
    <>
      <TopBar />
      <main className="flex min-h-0 flex-1">
        <KeysPage />
      </main>
    </>
  );
}
