import { KINDS } from '@emend/connectors/schema';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { optionsOf, SelectField } from '@/ui/fields';
import { Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';
import type { Listed } from './connection-dialog';

const ACCESS = optionsOf({ none: 'No access', read: 'Read', write: 'Read and write' });

export function GrantsDialog(props: {
  connection: Listed;
  datasets: Output<'listConnections'>['datasets'];
  onClose: () => void;
}) {
  const { id: connectionId, name, kind, grants } = props.connection;
  const grant = useChange('setGrant');
  function accessOf(datasetId: string) {
    if (grant.isPending && grant.variables.datasetId === datasetId) return grant.variables.access;
    const held = grants.find((one) => one.datasetId === datasetId);
    return held ? (held.canWrite ? 'write' : 'read') : 'none';
  }
  return (
    <Dialog open title={`Who may use “${name}”`} onClose={props.onClose}>
      {/* Each choice is saved at once, so there is nothing for the dialog to ask about discarding. */}
      <div className="flex flex-col gap-4" onChange={(event) => event.stopPropagation()}>
        <p className="text-muted">
          A dataset’s admins can read all that this connection can. With writing, its curators and admins can
          also send releases there.
        </p>
        <Table
          rows={props.datasets}
          rowKey={({ id }) => id}
          keepsColumns
          empty="There are no datasets yet."
          columns={[
            { title: 'Dataset', className: 'w-1/2 max-w-0 font-medium', text: ({ name }) => name },
            {
              title: 'Access',
              cell: ({ id: datasetId, name }) => (
                <SelectField
                  hideLabel
                  label={name}
                  options={KINDS[kind].writes ? ACCESS : ACCESS.slice(0, -1)}
                  value={accessOf(datasetId)}
                  onChange={(access) => grant.mutate({ connectionId, datasetId, access })}
                />
              ),
            },
          ]}
        />
        <Button className="self-end" onClick={props.onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
