import type { CellLabel } from '@emend/table';
import { useMutation, useQueries, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import type { Output } from '@/server/calls';
import { call, query } from '@/ui/call';
import { useAction } from '@/ui/use-action';

export type RowToLabel = Output<'getRowToLabel'>;

/** A row, and the field to open it at. */
export interface Place {
  readonly row: number;
  readonly position?: number;
}

/** By column id, each answer with the value that it was about. */
type Unsaved = ReadonlyMap<number, { value: string; label: CellLabel }>;

type Sent = 'label' | 'skip' | 'withdrawal';

const POLL_MS = { waiting: 200, holding: 60_000 };

/**
 * The rows in hand and what is done with them. The next row is loaded while this one is on screen, and
 * a label is saved in the background, so moving on never waits.
 */
export function useLabelling() {
  const { id: tableId, stamp } = useTableState();
  const client = useQueryClient();
  /** Rows on their way to the server, and what was done with each. */
  const [sending, setSending] = useState<ReadonlyMap<number, Sent>>(new Map());
  /** Answers that could not be saved, which the form starts from when their row comes back. */
  const [unsaved] = useState(new Map<number, Unsaved>());
  const [place, revisit] = useState<Place>();

  const revisited = place?.row;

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
  const withdrawal = useWrite('withdrawLabel');
  const skip = useAction({ mutationFn: (row: number) => call('skipRow', { tableId, row }) });
  const refreshHand = useMutation({ mutationFn: () => hand.refetch(), scope: { id: 'hand' } });
  async function send(row: number, kind: Sent, request: Promise<unknown>) {
    setSending((before) => new Map(before).set(row, kind));
    revisit(undefined);
    await request;
    // Saves go in turn, as a row must stay hidden until the rows to label have been read again after its write.
    await refreshHand.mutateAsync();
    setSending((before) => new Map([...before].filter(([other]) => other !== row)));
  }

  const labelling = [...sending].filter(([, kind]) => kind === 'label').map(([row]) => row);
  const labelled = [...new Set([...(hand.data?.labelled ?? []), ...labelling])].filter(
    (row) => sending.get(row) !== 'withdrawal',
  );
  const openable = labelled.filter((row) => !hand.data?.departed.includes(row));
  const previous = openable[(revisited === undefined ? openable.length : openable.indexOf(revisited)) - 1] as
    | number
    | undefined;
  return {
    hand,
    form: sending.has(revisited ?? -1) ? undefined : forms.at(0),
    labelledCount: labelled.length,
    isSending: sending.size > 0,
    isRevisiting: revisited !== undefined,
    openAt: place?.position,
    isOnItsWay: (row: number) => sending.has(row),
    /** What the form starts from. An unsaved answer is dropped if a new file has changed its cell. */
    firstLabels: ({ row, cells }: RowToLabel) =>
      cells.map(({ columnId, value, label }) => {
        const answer = unsaved.get(row)?.get(columnId);
        return answer?.value === value ? answer.label : label;
      }),
    back: previous === undefined ? undefined : () => revisit({ row: previous }),
    resume: () => revisit(undefined),
    revisit,
    withdraw: (row: number) => send(row, 'withdrawal', withdrawal.write({ row })),
    skip: (row: number) =>
      send(
        row,
        'skip',
        skip.mutateAsync(row).catch(() => {}),
      ),
    submit({ row, version, cells: shown }: RowToLabel, cells: readonly CellLabel[]) {
      const settles = shown.flatMap(({ columnId, doubt }) => (doubt ? columnId : []));
      const saving = label.write({ row, cells: [...cells], settles, basedOn: version }).then((isSaved) => {
        if (isSaved) return unsaved.delete(row);
        unsaved.set(
          row,
          new Map(shown.map(({ columnId, value }, at) => [columnId, { value, label: cells[at] }])),
        );
        revisit({ row });
      });
      return send(row, 'label', saving);
    },
  };
}

export type Labelling = ReturnType<typeof useLabelling>;
