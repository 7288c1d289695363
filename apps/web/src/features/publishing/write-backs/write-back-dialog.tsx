import { counted } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useDownload } from '@/features/publishing/downloads/use-download';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { Dialog } from '@/ui/dialog';
import { DialogButton } from '@/ui/dialog-button';
import { ConfirmDialog } from '@/ui/form-dialog';
import { Loading, Notice, Pending } from '@/ui/states';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';
import { outcomeOf, titleOf, type WriteBack } from './words';
import { WriteBackCells } from './write-back-cells';

interface Props {
  /** Shows the write-back that follows this one. */
  onShow: (id: string) => void;
  onClose: () => void;
}

function Actions({ writeBack, onShow, onClose }: Props & { writeBack: WriteBack }) {
  const { id: writeBackId, action, state, sequelId, summary, isSeen } = writeBack;
  const { id: tableId } = useTableState();
  const sql = useDownload();
  const next = useChange('continueWriteBack', (started) => onShow(started.writeBackId));
  const take = (step: 'apply' | 'revert' | 'retry') => ({ tableId, writeBackId, step });
  const written = summary?.counts.written ?? 0;
  const cells = counted(written, 'cell');
  const askToRevert = (close: () => void) => (
    <ConfirmDialog
      title={`Put back ${cells}?`}
      action="Revert"
      isDangerous
      onSubmit={() => next.mutateAsync(take('revert'))}
      onClose={close}
    >
      <p className="text-muted">Each gets its old value, if the source still holds what Emend wrote.</p>
    </ConfirmDialog>
  );
  return (
    <>
      {sql.problem && <Notice tone="bad">{sql.problem}</Notice>}
      <div className="flex flex-wrap justify-end gap-2">
        {written > 0 && (
          <Button
            className="mr-auto"
            onClick={() => sql.start(new URLSearchParams({ writeBack: writeBackId }))}
          >
            <Download />
            Download as SQL
          </Button>
        )}
        {sequelId && (
          <Button onClick={() => onShow(sequelId)}>
            Show its {action === 'check' ? 'update' : 'revert'}
          </Button>
        )}
        {action === 'update' && written > 0 && !sequelId && (
          <DialogButton dialog={askToRevert}>Revert…</DialogButton>
        )}
        <Button onClick={onClose}>Done</Button>
        {state === 'failed' && isSeen && (
          <Button look="primary" onClick={() => next.mutate(take('retry'))}>
            Try again
          </Button>
        )}
        {action === 'check' && written > 0 && !sequelId && (
          <Button look="primary" disabled={next.isPending} onClick={() => next.mutate(take('apply'))}>
            Write {cells}
          </Button>
        )}
      </div>
    </>
  );
}

function Details({ writeBack, ...props }: Props & { writeBack: WriteBack }) {
  const { action, connection, author, at, isActive, error, summary } = writeBack;
  return (
    <div className="flex flex-col gap-4">
      <div>
        <p role="status" className="font-medium">
          {outcomeOf(writeBack)}.{action === 'check' && summary && ' A dry run changes nothing.'}
        </p>
        <p className="text-muted">
          Through {connection ?? 'a connection that has been removed'}, by {author} on <Time at={at} />
        </p>
      </div>
      {isActive && <Loading text="You can close this. It goes on without you." />}
      {!writeBack.isSeen && <Notice tone="info">It holds a column that is hidden from you.</Notice>}
      {error && (
        <Notice tone="bad">
          {error} {action !== 'check' && 'It is safe to try again: nothing is written twice.'}
        </Notice>
      )}
      {summary && summary.rowCount === undefined && <WriteBackCells {...{ writeBack, summary }} />}
      {summary && summary.notes.length > 0 && (
        <Notice tone="info">
          <p className="font-medium">Left out</p>
          <ul className="list-disc pl-4">
            {summary.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Notice>
      )}
      <Actions writeBack={writeBack} {...props} />
    </div>
  );
}

export function WriteBackDialog({ id, ...props }: Props & { id: string }) {
  const { id: tableId } = useTableState();
  const list = useQuery({
    ...query('listWriteBacks', { tableId, writeBackId: id }),
    refetchInterval: ({ state }) => (state.data?.writeBacks[0]?.isActive ? 300 : false),
  });
  const writeBack = list.data?.writeBacks[0];
  return (
    <Dialog open wide title={writeBack ? titleOf(writeBack) : 'Sending'} onClose={props.onClose}>
      {writeBack ? <Details key={id} writeBack={writeBack} {...props} /> : <Pending of={list} />}
    </Dialog>
  );
}
