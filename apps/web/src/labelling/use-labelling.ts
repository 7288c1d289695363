import type { CellLabel } from '@emend/table';
import { useMutation, useQueries, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { call, query } from '@/client/call';
import type { Output } from '@/server/calls';
import { useTableState } from '@/table/table-context';
import { useWrite } from '@/table/use-write';

export type RowToLabel = Output<'getRowToLabel'>;

const POLL_MS = { waiting: 200, holding: 60_000 };

/**
 * The rows in hand and what is done with them. The next row is loaded while this one is on screen, and
 * a label is saved in the background, so moving on never waits.
 */
export function useLabelling() {
  const { id: tableId, stamp } = useTableState();
  const client = useQueryClient();
  /** Rows on their way to the server, and whether each is a label or a skip. */
  const [sending, setSending] = useState<ReadonlyMap<number, 'label' | 'skip'>>(new Map());
  /** Answers that could not be saved, which the form starts from when their row comes back. */
  const [unsaved] = useState(new Map<number, readonly CellLabel[]>());
  const [revisited, setRevisited] = useState<number>();

  const hand = useQuery({
    ...query('claimRows', { tableId }),
    refetchInterval: ({ state: { data } }) =>
      data?.sampling.isActive && data.rows.length < 2 ? POLL_MS.waiting : POLL_MS.holding,
  });
  const rows = [...new Set([revisited ?? [], hand.data?.rows ?? []].flat())];
  const forms = useQueries({
    queries: rows.filter((row) => !sending.has(row)).map((row) => query('getRowToLabel', { tableId, row })),
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: an undo changes the hand, and a run its suggestions
  useEffect(() => {
    for (const name of ['claimRows', 'getRowToLabel'])
      void client.invalidateQueries({ queryKey: [name] }, { cancelRefetch: false });
  }, [client, stamp]);

  const label = useWrite('labelRow', { quiet: true });
  const skip = useMutation({ mutationFn: (row: number) => call('skipRow', { tableId, row }) });
  const refreshHand = useMutation({ mutationFn: () => hand.refetch(), scope: { id: 'hand' } });
  async function send(row: number, kind: 'label' | 'skip', request: Promise<unknown>) {
    setSending((before) => new Map(before).set(row, kind));
    setRevisited(undefined);
    await request;
    // A row must stay hidden until a hand arrives that was read after its write, so these go in turn.
    await refreshHand.mutateAsync();
    setSending((before) => new Map([...before].filter(([other]) => other !== row)));
  }

  const labelling = [...sending].filter(([, kind]) => kind === 'label').map(([row]) => row);
  const labelled = [...new Set([...(hand.data?.labelled ?? []), ...labelling])];
  const previous = labelled[(revisited === undefined ? labelled.length : labelled.indexOf(revisited)) - 1] as
    | number
    | undefined;
  return {
    hand,
    form: sending.has(revisited ?? -1) ? undefined : forms.at(0),
    labelledCount: labelled.length,
    isSending: sending.size > 0,
    isRevisiting: revisited !== undefined,
    unsaved,
    back: previous === undefined ? undefined : () => setRevisited(previous),
    resume: () => setRevisited(undefined),
    skip: (row: number) =>
      send(
        row,
        'skip',
        skip.mutateAsync(row).catch(() => {}),
      ),
    submit({ row, version }: RowToLabel, cells: readonly CellLabel[]) {
      const saving = label.write({ row, cells: [...cells], basedOn: version }).then((isSaved) => {
        if (isSaved) return unsaved.delete(row);
        unsaved.set(row, cells);
        setRevisited(row);
      });
      return send(row, 'label', saving);
    },
  };
}
