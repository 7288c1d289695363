import type { CellLabel } from '@emend/table';
import { figure } from '@emend/text/words';
import { useMutation, useMutationState, useQueries, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { toast } from 'sonner';
import { useTableState } from '@/features/tables/table/table-context';
import { useDrafts } from '@/features/tables/table/use-drafts';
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

/** A row's answers that are not saved yet, each with the value that it was about. */
interface Draft {
  id: number;
  answers: { columnId: number; value: string; label: CellLabel }[];
  /** It has been sent, and nothing has said that it arrived. */
  wasSent?: boolean;
}

interface Sending {
  row: number;
  kind: 'label' | 'skip' | 'withdrawal';
  request: Promise<unknown>;
}

/** Only what the curator has changed, so that the rest follows the table. */
const answersOf = ({ cells }: RowToLabel, labels: readonly CellLabel[]) =>
  cells.flatMap(({ columnId, value, label }, at) =>
    JSON.stringify(label) === JSON.stringify(labels[at]) ? [] : { columnId, value, label: labels[at] },
  );

const POLL_MS = { waiting: 200, holding: 60_000 };

/**
 * The rows in hand and what is done with them. The next row is loaded while this one is on screen, and
 * a label is saved in the background, so moving on never waits.
 */
export function useLabelling() {
  const { id: tableId, stamp } = useTableState();
  const client = useQueryClient();
  const mutationKey = ['labelling', tableId];
  /** Rows on their way to the server, and what was done with each. Some may be from an earlier visit to this screen. */
  const sending = new Map(
    useMutationState({
      filters: { mutationKey, status: 'pending' },
      select: ({ state }) => state.variables as Sending,
    }).map(({ row, kind }) => [row, kind]),
  );
  const { drafts, draftOf, keep, discard } = useDrafts<Draft>('labels');
  const [place, revisit] = useState<Place>();
  /** The row on screen stays there, whatever becomes of the hand. */
  const [held, hold] = useState<number>();
  const revisited = place?.row;

  const hand = useQuery({
    ...query('claimRows', { tableId }),
    refetchInterval: ({ state: { data } }) =>
      data?.sampling.isActive && data.rows.length < 2 ? POLL_MS.waiting : POLL_MS.holding,
  });
  const inTurn = [held ?? [], drafts.map(({ id }) => id), hand.data?.rows ?? []].flat();
  const next = inTurn.find((row) => !sending.has(row));
  if (revisited === undefined && next !== held) hold(next);
  const rows = [...new Set([revisited ?? [], inTurn].flat())].filter((row) => !sending.has(row));
  const forms = useQueries({ queries: rows.map((row) => query('getRowToLabel', { tableId, row })) });
  const form = sending.has(revisited ?? -1) ? undefined : forms.at(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: an undo changes the hand, and a run its suggestions
  useEffect(() => {
    for (const name of ['claimRows', 'getRowToLabel'])
      void client.invalidateQueries({ queryKey: [name] }, { cancelRefetch: false });
  }, [client, stamp]);

  const label = useWrite('labelRow', { quiet: true });
  const withdrawal = useWrite('withdrawLabel');
  const skip = useAction({ mutationFn: (row: number) => call('skipRow', { tableId, row }) });
  const refreshHand = useMutation({
    mutationFn: () => client.refetchQueries({ queryKey: ['claimRows'] }),
    scope: { id: 'hand' },
  });
  const track = useMutation({
    mutationKey,
    // Saves go in turn, as a row must stay hidden until the rows to label have been read again after its write.
    mutationFn: ({ request }: Sending) => request.then(() => refreshHand.mutateAsync()),
  });
  function send(row: number, kind: Sending['kind'], request: Promise<unknown>) {
    track.mutate({ row, kind, request });
    revisit(undefined);
    return true;
  }
  /** Goes on without saving. */
  function leave(row: number) {
    discard(row);
    revisit(undefined);
    if (row === held) hold(undefined);
    return true;
  }

  /** An unsaved answer is dropped if a new file has changed its cell. */
  const labelsOf = ({ row, cells }: RowToLabel) =>
    cells.map(
      ({ columnId, value, label }) =>
        draftOf(row)?.answers.find((answer) => answer.columnId === columnId && answer.value === value)
          ?.label ?? label,
    );
  // A reload came between a label and its reply.
  const shown = form?.data;
  const arrived =
    shown?.isLabelled &&
    !form?.isFetching &&
    draftOf(shown.row)?.wasSent &&
    answersOf(shown, labelsOf(shown)).length === 0
      ? shown.row
      : undefined;
  const forget = useEffectEvent(leave);
  useEffect(() => {
    if (arrived !== undefined) forget(arrived);
  }, [arrived]);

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
    form,
    row: rows.at(0),
    labelledCount: labelled.length,
    isSending: sending.size > 0,
    isRevisiting: revisited !== undefined,
    openAt: place?.position,
    isOnItsWay: (row: number) => sending.has(row),
    /** Rows whose label was sent, and did not arrive. */
    unsaved: drafts.flatMap(({ id, wasSent }) => (wasSent && !sending.has(id) ? id : [])),
    hasDraft: (row: number) => draftOf(row) !== undefined,
    labelsOf,
    change(row: RowToLabel, labels: readonly CellLabel[]) {
      const answers = answersOf(row, labels);
      if (answers.length > 0) keep({ id: row.row, answers });
      else discard(row.row);
    },
    back: previous === undefined ? undefined : () => revisit({ row: previous }),
    leave,
    revisit,
    withdraw(row: number) {
      discard(row);
      return send(row, 'withdrawal', withdrawal.write({ row }));
    },
    skip(row: number) {
      const skipping = skip.mutateAsync(row).then(() => discard(row));
      return send(
        row,
        'skip',
        skipping.catch(() => {}),
      );
    },
    submit(asked: RowToLabel, cells: readonly CellLabel[]) {
      const { row, version } = asked;
      const settles = asked.cells.flatMap(({ columnId, doubt }) => (doubt ? columnId : []));
      keep({ id: row, answers: answersOf(asked, cells), wasSent: true });
      const saving = label.write({ row, cells: [...cells], settles, basedOn: version }).then((saved) => {
        if (saved) return discard(row);
        // The screen itself says so, if it is still there.
        if (
          client.getQueryCache().find({ queryKey: ['claimRows', { tableId }], exact: false, type: 'active' })
        )
          return;
        toast.error(`The label of row ${figure(row + 1)} was not saved. It is kept on the Label tab.`, {
          duration: 30_000,
        });
      });
      return send(row, 'label', saving);
    },
  };
}

export type Labelling = ReturnType<typeof useLabelling>;
