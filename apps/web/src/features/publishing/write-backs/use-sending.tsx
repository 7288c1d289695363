import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Send } from 'lucide-react';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { call, FOLLOW_MS, query } from '@/ui/call';
import { Time } from '@/ui/time';
import { SendDialog } from './send-dialog';
import { outcomeOf, titleOf, type WriteBack } from './words';
import { WriteBackDialog } from './write-back-dialog';

const toneOf = ({ state, summary }: WriteBack) =>
  state === 'failed' ? 'bad' : summary?.conflictCount ? 'warn' : 'plain';

/** A release's Send button, if it has anywhere to go, and the record of where it has been sent. */
export function useSending(release: { id: string; name: string }) {
  const { id: tableId, can } = useTableState();
  const [input, enabled] = [{ tableId, releaseId: release.id }, can.includes('send')];
  const { data: options } = useQuery({ ...query('getSendOptions', input), enabled });
  const list = useInfiniteQuery({
    queryKey: ['listWriteBacks', 'of a release', input],
    queryFn: ({ pageParam }) => call('listWriteBacks', { ...input, after: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    enabled,
    refetchInterval: ({ state }) => (state.data?.pages[0].writeBacks[0]?.isActive ? FOLLOW_MS / 5 : false),
  });
  const [shown, setShown] = useState<'send' | { id: string }>();
  const [show, onClose] = [(id: string) => setShown({ id }), () => setShown(undefined)];
  const writeBacks = list.data?.pages.flatMap((page) => page.writeBacks) ?? [];

  const button = Boolean(options?.connections.length) && (
    <Button small aria-haspopup="dialog" onClick={() => setShown('send')}>
      <Send />
      Send
    </Button>
  );
  const record = (
    <>
      {writeBacks.length > 0 && (
        <ul aria-label="Sent" className="flex flex-col gap-1.5 border-t pt-3">
          {writeBacks.map((one) => (
            <li key={one.id} className="flex flex-wrap items-center gap-x-3 gap-y-1">
              <button
                type="button"
                aria-haspopup="dialog"
                className="wrap-anywhere text-left font-medium text-accent hover:underline touch:min-h-11"
                onClick={() => show(one.id)}
              >
                {titleOf(one)}
              </button>
              <Badge tone={toneOf(one)}>{outcomeOf(one)}</Badge>
              <span className="text-muted">
                {one.author}, <Time at={one.at} />
              </span>
            </li>
          ))}
        </ul>
      )}
      {list.hasNextPage && (
        <Button small className="self-start" onClick={() => list.fetchNextPage()}>
          Show earlier ones
        </Button>
      )}
      {shown === 'send' && options && <SendDialog {...{ release, options, onClose }} onSent={show} />}
      {typeof shown === 'object' && <WriteBackDialog id={shown.id} onShow={show} onClose={onClose} />}
    </>
  );
  return { button, record };
}
