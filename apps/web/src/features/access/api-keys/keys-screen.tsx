'use client';

import { useQuery } from '@tanstack/react-query';
import { BookOpen, Plus } from 'lucide-react';
import { useState } from 'react';
import { TopBar } from '@/features/access/accounts/top-bar';
import type { Output } from '@/server/calls';
import { Button, LinkButton } from '@/ui/button';
import { query } from '@/ui/call';
import { Headings } from '@/ui/headings';
import { Page, Placeholder } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Time } from '@/ui/time';
import { NewKeyDialog, RevokeKeyDialog } from './key-dialogs';

type Key = Output<'listApiKeys'>[number];

function KeyTable({ keys, onRevoke }: { keys: readonly Key[]; onRevoke: (key: Key) => void }) {
  if (keys.length === 0) return <Placeholder>You have no keys yet.</Placeholder>;
  return (
    <table className="list-table">
      <Headings texts={['Name', 'Made', 'Last used']} actions="Actions" />
      <tbody>
        {keys.map((key) => (
          <tr key={key.id}>
            <td title={key.name} className="w-1/2 max-w-0 truncate font-medium">
              {key.name}
            </td>
            <td className="text-muted">
              <Time at={key.createdAt} />
            </td>
            <td className="text-muted">{key.usedAt ? <Time at={key.usedAt} /> : 'Never'}</td>
            <td className="w-0 py-1!">
              <Button small look="quiet" aria-label={`Revoke ${key.name}`} onClick={() => onRevoke(key)}>
                Revoke
              </Button>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function KeysPage() {
  const keys = useQuery(query('listApiKeys', {}));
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
      <KeyTable keys={keys.data} onRevoke={setShown} />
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
