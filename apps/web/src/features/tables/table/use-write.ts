import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
// `crypto.randomUUID` exists only on HTTPS and localhost, and a team's server may be neither.
import { v4 as uuid } from 'uuid';
import type { Input } from '@/server/calls';
import { call } from '@/ui/call';
import { useAction } from '@/ui/use-action';
import { useTableState } from './table-context';

type WriteName =
  | 'setCell'
  | 'setCells'
  | 'applyFix'
  | 'applyRecipe'
  | 'changeRecipeStep'
  | 'applyStep'
  | 'settleConflicts'
  | 'decideProposals'
  | 'acceptTidyings'
  | 'setColumnFormat'
  | 'undoChangeset'
  | 'redoChangeset'
  | 'labelRow'
  | 'withdrawLabel'
  | 'reportCell'
  | 'confirmView'
  | 'reportView'
  | 'judgeCells'
  | 'judgePattern'
  | 'repairPattern'
  | 'answerPair'
  | 'linkMatches';

const UNDOES: readonly WriteName[] = ['undoChangeset', 'withdrawLabel'];

/**
 * Writes to the ledger. Each action gets a key, so that sending it again after a lost answer is safe. A dialog that writes
 * `once` has one key, so that sending it again is safe even by hand.
 */
export function useWrite<Name extends WriteName>(
  name: Name,
  { quiet = false, once = false, repeats = false, showsRefusal = false } = {},
) {
  const [onlyKey] = useState(() => uuid());
  const { id: tableId } = useTableState();
  const client = useQueryClient();
  const refresh = () => client.invalidateQueries({ queryKey: ['getTable'] });
  const undo = (version: number) =>
    call('undoChangeset', { tableId, version, idempotencyKey: uuid() })
      .then(({ summary }) => toast(summary))
      .catch((error) => toast.error(error.message))
      .finally(refresh);

  const mutation = useAction({
    repeats,
    meta: { showsRefusal },
    mutationFn: (input: Input<Name>): Promise<{ version: number; summary: string }> => call(name, input),
    onSuccess({ version, summary }) {
      // Undoing an undo is a redo.
      const action = { label: UNDOES.includes(name) ? 'Redo' : 'Undo', onClick: () => void undo(version) };
      if (!quiet) toast(summary, { id: `${tableId}/${version}`, action });
    },
    onSettled: refresh,
  });
  type Request = Omit<Input<Name>, 'tableId' | 'idempotencyKey'>;
  const send = (input: Request, idempotencyKey: string) =>
    mutation.mutateAsync({ ...input, tableId, idempotencyKey } as Input<Name>);
  return {
    isPending: mutation.isPending,
    /** Rejects if it was not saved, for a screen that `showsRefusal` itself. */
    send,
    /** Resolves to its changeset, or to null if it was not saved, and then the person has been told why. */
    write: (input: Request) => send(input, once ? onlyKey : uuid()).catch(() => null),
  };
}
