'use client';
import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { useSyncExternalStore } from 'react';
import { toast } from 'sonner';
import type { Output } from '@/server/calls';
import { Button } from './button';
import { send, slowCalls } from './call';
import { ProgressBar } from './progress-bar';
import { useAction } from './use-action';

const POLL_MS = 500;

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`;

function Request({ id, stage, fraction, seconds, canCancel }: Output<'listRequests'>[number]) {
  const cancel = useAction({
    mutationFn: () => send('cancelRequest', { requestId: id }),
    onSuccess: ({ isCancelled }) => void (isCancelled || toast('That had finished already.')),
  });
  return (
    <li className="flex items-center gap-4">
      <div className="min-w-0 flex-1">
        <div className="flex justify-between gap-3">
          <span className="truncate">{stage}</span>
          <span className="text-muted tabular-nums">{clock(seconds)}</span>
        </div>
        {fraction !== null && <ProgressBar label={stage} fraction={fraction} className="mt-1.5" />}
      </div>
      <Button
        small
        aria-label={`Stop: ${stage}`}
        disabled={!canCancel || (!cancel.isIdle && !cancel.isError)}
        onClick={() => cancel.mutate()}
      >
        Stop
      </Button>
    </li>
  );
}

function Requests({ isInDialog }: { isInDialog?: boolean }) {
  const { data = [] } = useQuery({
    queryKey: ['listRequests'],
    queryFn: () => send('listRequests', {}),
    refetchInterval: POLL_MS,
  });
  if (data.length === 0) return null;
  return (
    <section
      aria-label="Work under way"
      data-in-dialog={isInDialog}
      className={clsx(
        'rounded-lg border bg-page p-3',
        isInDialog
          ? 'sticky bottom-0 z-10 mt-6'
          : 'fixed left-1/2 z-50 w-96 max-w-[calc(100vw-1rem)] -translate-x-1/2 shadow-xl max-lg:top-2 lg:bottom-16 [body:has([data-in-dialog])_&]:hidden',
      )}
    >
      <ul className="grid grid-cols-1 gap-3">
        {data.map((request) => (
          <Request key={request.id} {...request} />
        ))}
      </ul>
    </section>
  );
}

/**
 * While a call is slow, what workers are doing for this person, with a way to stop each. An open dialog keeps the keyboard
 * to itself, so it shows this in place of the page.
 */
export function LongWork(props: { isInDialog?: boolean }) {
  const isWaiting = useSyncExternalStore(
    slowCalls.subscribe,
    () => slowCalls.count > 0,
    () => false,
  );
  return isWaiting && <Requests {...props} />;
}
