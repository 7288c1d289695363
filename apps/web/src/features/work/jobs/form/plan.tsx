import type { JobDefinition } from '@emend/core';
import { counted, figure, listed } from '@emend/text/words';
import type { ReactNode } from 'react';
import { duration, WORK_NAMES } from '@/features/work/jobs/words';
import type { Output } from '@/server/calls';
import { money } from '@/ui/figures';
import { Notice } from '@/ui/states';

type Plans = Output<'planJob'>;
type Tasks = Plans['plans']['quality'];

const Part = ({ title, children }: { title: string; children: ReactNode }) => (
  <section aria-label={title} className="flex flex-col gap-2">
    <h4 className="eyebrow">{title}</h4>
    {children}
  </section>
);

function Totals({ taskCount, minutes, cost }: Tasks) {
  return (
    <dl className="grid grid-cols-[auto_auto_auto] gap-x-4 rounded-lg border bg-page px-4 py-3">
      {Object.entries({ Tasks: figure(taskCount), Time: duration(minutes), Cost: money(cost) }).map(
        ([title, amount]) => (
          <div key={title}>
            <dt className="eyebrow">{title}</dt>
            <dd className="font-semibold text-base tabular-nums">{amount}</dd>
          </div>
        ),
      )}
    </dl>
  );
}

function Share({ name, kind, cellCount, minutes, cost, reasons }: Tasks['people'][number]) {
  return (
    <li>
      <div className="flex justify-between gap-3 tabular-nums">
        <p className="wrap-anywhere">
          <span className="font-medium">{name}</span> {kind}s {counted(cellCount, 'cell')}
        </p>
        <p className="whitespace-nowrap text-muted">
          {duration(minutes)}
          {cost > 0 && ` · ${money(cost)}`}
        </p>
      </div>
      {reasons.map((reason) => (
        <p key={reason} className="wrap-anywhere text-muted text-xs">
          {reason}
        </p>
      ))}
    </li>
  );
}

/** What the figures leave out or rest on. */
function remarksOn({ labelling, minutesPerReport, isEstimate }: Plans, tasks: Tasks): string[] {
  const { appliedCount, sharedCount, unforeseen } = tasks;
  return [
    labelling.rowCount > 0 &&
      `Curators first label ${counted(labelling.rowCount, 'more row')}, which adds about ${duration(labelling.minutes)}.`,
    appliedCount > 0 &&
      `Programs apply ${isEstimate ? 'about ' : ''}${counted(appliedCount, 'repair')} that nobody validates.`,
    sharedCount > 0 &&
      `Other jobs already have ${counted(sharedCount, 'cell')} in hand. Nobody is asked twice.`,
    minutesPerReport ? `Each report adds about ${duration(minutesPerReport)}.` : false,
    unforeseen.length > 0
      ? `What ${listed(unforeseen)} will find cannot be foreseen, so the tasks that come of it are not counted.`
      : isEstimate && 'The figures rest on a forecast of what the programs will find.',
  ].filter((remark) => typeof remark === 'string');
}

/** Who would get how much and why, and what nobody would. */
export function Plan({ of, strategy }: { of: Plans; strategy: JobDefinition['strategy'] }) {
  const tasks = of.plans[strategy];
  const remarks = remarksOn(of, tasks);
  return (
    <>
      <Totals {...tasks} />
      {tasks.uncovered.length > 0 && (
        <Part title="Cannot be covered">
          {tasks.uncovered.map(({ kind, reason, cellCount }) => (
            <Notice key={kind + reason} tone="warn">
              <span className="font-medium">
                {WORK_NAMES[kind]} {counted(cellCount, 'cell')}.
              </span>{' '}
              {reason}
            </Notice>
          ))}
        </Part>
      )}
      <Part title="Who gets what">
        {tasks.people.length === 0 ? (
          <p className="text-muted">Nobody gets a task at the start.</p>
        ) : (
          <ul className="flex flex-col gap-3">
            {tasks.people.map((share) => (
              <Share key={share.kind + share.userId} {...share} />
            ))}
          </ul>
        )}
      </Part>
      {remarks.length > 0 && (
        <Part title="Also">
          {remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
        </Part>
      )}
    </>
  );
}
