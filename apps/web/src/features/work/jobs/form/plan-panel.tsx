import type { JobDefinition } from '@emend/core';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { describeCombination } from '@/features/work/jobs/combination';
import { Button } from '@/ui/button';
import { mayPass } from '@/ui/failures';
import { Scroller } from '@/ui/scroller';
import { Notice, Spinner } from '@/ui/states';
import type { useSettledQuery } from '@/ui/use-settled-query';
import { Plan } from './plan';

export type Planning = ReturnType<typeof useSettledQuery<'planJob'>>;

/** Stands beside the form, with its buttons beneath, so that nobody starts a job without its plan in view. */
export function PlanPanel(props: { definition: JobDefinition; planning: Planning; children: ReactNode }) {
  const { definition, planning, children } = props;
  const { data, error, isCurrent, refetch } = planning;
  const meaning = describeCombination(definition);
  const isWorking = meaning !== null && !isCurrent;
  return (
    <aside aria-label="Plan" aria-busy={isWorking} className="flex w-md shrink-0 flex-col border-l bg-panel">
      <Scroller className="flex flex-1 flex-col gap-5 px-6 py-8">
        <div>
          <div className="flex h-7 items-center justify-between">
            <h3 className="font-semibold text-base">Plan</h3>
            <p role="status" className="flex items-center gap-1.5 text-muted text-xs">
              {isWorking && (
                <>
                  <Spinner />
                  Working it out…
                </>
              )}
            </p>
          </div>
          <p className={clsx(!meaning && 'text-muted')}>
            {meaning ??
              'Choose who finds errors, who repairs them or who validates. One of the three is enough, and the plan and its cost appear here.'}
          </p>
        </div>
        {error && <Notice tone="bad">{error.message}</Notice>}
        {mayPass(error) && (
          <Button className="self-start" onClick={() => refetch()}>
            Try again
          </Button>
        )}
        {data && (
          <div
            aria-busy={isWorking}
            className={clsx('flex flex-col gap-5 transition-opacity', isWorking && 'opacity-40')}
          >
            <Plan of={data} strategy={definition.strategy} />
          </div>
        )}
      </Scroller>
      <div className="flex justify-end gap-2 border-t px-6 py-3">{children}</div>
    </aside>
  );
}
