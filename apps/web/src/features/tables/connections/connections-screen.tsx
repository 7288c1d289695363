'use client';

import { KINDS } from '@emend/connectors/schema';
import { counted } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ComponentProps } from 'react';
import { TopBar } from '@/features/access/accounts/top-bar';
import { followed } from '@/ui/call';
import { DialogButton } from '@/ui/dialog-button';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Page } from '@/ui/page';
import { Pending } from '@/ui/states';
import { actionColumn, Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';
import { ConnectionDialog, type Listed } from './connection-dialog';
import { GrantsDialog } from './grants-dialog';

function RemoveDialog({
  connection: { id, name, tableCount },
  onClose,
}: {
  connection: Listed;
  onClose: () => void;
}) {
  const remove = useChange('deleteConnection', onClose);
  return (
    <ConfirmDialog
      title={`Remove “${name}”?`}
      action="Remove"
      isDangerous
      onSubmit={() => remove.mutateAsync({ connectionId: id })}
      onClose={onClose}
    >
      <p className="text-muted">
        {tableCount > 0 && `It is the source of ${counted(tableCount, 'table')}. `}
        Tables keep their data, but can no longer be refreshed through it, and what was written through it can
        no longer be reverted.
      </p>
    </ConfirmDialog>
  );
}

function describeGrants({ grants }: Listed): string {
  const writers = grants.filter(({ canWrite }) => canWrite).length;
  if (grants.length === 0) return 'No dataset';
  return `${counted(grants.length, 'dataset')}, ${writers > 0 ? `${writers} with writing` : 'to read'}`;
}

function Actions({ connection, datasets }: Omit<ComponentProps<typeof GrantsDialog>, 'onClose'>) {
  const button = (verb: string) =>
    ({ small: true, look: 'quiet', 'aria-label': `${verb} ${connection.name}`, children: verb }) as const;
  return (
    <div className="flex justify-end">
      <DialogButton
        {...button('Grant')}
        dialog={(close) => <GrantsDialog {...{ connection, datasets }} onClose={close} />}
      />
      <DialogButton
        {...button('Edit')}
        dialog={(close) => <ConnectionDialog stored={connection} onClose={close} />}
      />
      <DialogButton
        {...button('Remove')}
        dialog={(close) => <RemoveDialog connection={connection} onClose={close} />}
      />
    </div>
  );
}

function ConnectionsPage() {
  const list = useQuery(followed('listConnections', {}));
  if (!list.data) return <Pending of={list} />;
  const { connections, datasets } = list.data;
  return (
    <Page
      title="Connections"
      text="Databases, buckets and addresses that tables are read from and releases are sent to. A dataset can use only those that you grant it."
      actions={
        <DialogButton look="primary" dialog={(close) => <ConnectionDialog onClose={close} />}>
          <Plus />
          Add a connection
        </DialogButton>
      }
    >
      <Table
        rows={connections}
        rowKey={({ id }) => id}
        empty="There are no connections yet."
        columns={[
          { title: 'Name', className: 'w-1/5 max-w-0 font-medium', text: ({ name }) => name },
          { title: 'Kind', cell: ({ kind }) => KINDS[kind].label },
          { title: 'Leads to', className: 'w-1/3 max-w-0 text-muted', text: ({ place }) => place },
          { title: 'Granted to', className: 'whitespace-nowrap', cell: describeGrants },
          actionColumn((connection: Listed) => <Actions {...{ connection, datasets }} />),
        ]}
      />
    </Page>
  );
}

export function ConnectionsScreen() {
  return (
    <>
      <TopBar />
      <main className="flex min-h-0 flex-1">
        <ConnectionsPage />
      </main>
    </>
  );
}
