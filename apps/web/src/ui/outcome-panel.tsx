import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Button } from './button';
import { mayPass } from './failures';
import { Scroller } from './scroller';
import { Notice, Spinner } from './states';

/** Stands beside a form, with its buttons beneath, so that nobody sends the form without seeing what will come of it. */
export function OutcomePanel(props: {
  title: string;
  /** What it says while the outcome is being worked out, and otherwise false. */
  working: string | false;
  lead: ReactNode;
  request: { error: Error | null; refetch: () => unknown };
  buttons: ReactNode;
  children: ReactNode;
}) {
  const { title, working, request, children } = props;
  const isBusy = working !== false;
  return (
    <aside
      aria-label={title}
      aria-busy={isBusy}
      className="flex shrink-0 flex-col bg-panel max-lg:grow max-lg:border-t lg:w-md lg:border-l"
    >
      <Scroller className="flex flex-1 flex-col gap-5 px-4 py-5 sm:px-6 sm:py-8">
        <div>
          <div className="flex h-7 items-center justify-between">
            <h3 className="font-semibold text-base">{title}</h3>
            <p role="status" className="flex items-center gap-1.5 text-muted text-xs">
              {isBusy && <Spinner />}
              {working}
            </p>
          </div>
          {props.lead}
        </div>
        {request.error && <Notice tone="bad">{request.error.message}</Notice>}
        {mayPass(request.error) && (
          <Button className="self-start" onClick={() => request.refetch()}>
            Try again
          </Button>
        )}
        {children && (
          <div
            aria-busy={isBusy}
            className={clsx('flex flex-col gap-5 transition-opacity', isBusy && 'opacity-40')}
          >
            {children}
          </div>
        )}
      </Scroller>
      <div className="flex justify-end gap-2 border-t px-6 py-3">{props.buttons}</div>
    </aside>
  );
}
