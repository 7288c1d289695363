import { useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { Checkbox } from '@/ui/fields';
import { Time } from '@/ui/time';

type Step = Output<'getRecipe'>['steps'][number];
type Change = { stepId: number; place?: number; isOff?: boolean };

const MOVES = [
  { name: 'up', by: -1, Icon: ArrowUp },
  { name: 'down', by: 1, Icon: ArrowDown },
];

function withChange(steps: Step[], { stepId, place, isOff }: Change): Step[] {
  const from = steps.findIndex(({ id }) => id === stepId);
  if (from < 0) return steps;
  const step = { ...steps[from], isOff: isOff ?? steps[from].isOff };
  return steps.toSpliced(from, 1).toSpliced(place ?? from, 0, step);
}

/** Changes show at once and are sent in turn, so that a step can be moved as fast as a key is pressed. */
function useChanges(saved: Step[]) {
  const { version: basedOn } = useTableState();
  const client = useQueryClient();
  const { write } = useWrite('changeRecipeStep', { quiet: true, repeats: true });
  const [unsaved, setUnsaved] = useState<Step[] | null>(null);
  const last = useRef<Promise<unknown>>(Promise.resolve(true));
  const steps = unsaved ?? saved;
  async function change(wanted: Change) {
    setUnsaved(withChange(steps, wanted));
    const own = last.current.then(() => write({ ...wanted, basedOn }));
    last.current = own;
    await own;
    await client.invalidateQueries({ queryKey: ['getRecipe'] });
    if (last.current === own) setUnsaved(null);
  }
  return { steps, change };
}

export function StepList(props: { steps: Step[]; canChange: boolean }) {
  const { steps, change } = useChanges(props.steps);
  const [moved, setMoved] = useState<{ button: HTMLElement; stepId: number }>();
  const order = steps.map(({ id }) => id).join();
  // A browser takes the focus from an element that is moved.
  useEffect(() => {
    if (order && document.activeElement === document.body) moved?.button.focus();
  }, [order, moved]);
  const placeMoved = steps.findIndex(({ id }) => id === moved?.stepId);
  return (
    <>
      <ol aria-label="Steps" className="divide-y rounded-lg border">
        {steps.map(({ id: stepId, title, isOff, ...step }, place) => (
          <li key={stepId} className="flex items-start gap-3 px-4 py-3">
            <span className="min-w-4 text-right text-muted tabular-nums">{place + 1}</span>
            <div className="min-w-0 flex-1">
              <p className={clsx('wrap-anywhere font-medium', isOff && 'text-muted')}>{title}</p>
              <div className="mt-0.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted">
                <span>
                  {step.reshapes ? 'Reshapes' : 'Repairs'} · {step.author} · <Time at={step.at} /> · version{' '}
                  {step.version}
                </span>
                {isOff && <Badge>Off</Badge>}
                {step.isSuspended && <Badge tone="bad">Suspended</Badge>}
                {step.fitsOnlyHere && <Badge tone="warn">Only for these rows</Badge>}
              </div>
            </div>
            {props.canChange && (
              <div className="flex items-center gap-1 max-sm:flex-col">
                <Checkbox
                  hideLabel
                  className="p-1.5 touch:p-3"
                  label={`Run “${title}”`}
                  title="Run this step"
                  checked={!isOff}
                  onChange={(isOn) => change({ stepId, isOff: !isOn })}
                />
                {MOVES.map(({ name, by, Icon }) => (
                  <Button
                    key={name}
                    small
                    look="quiet"
                    aria-label={`Move “${title}” ${name}`}
                    title={`Move ${name}`}
                    // Not `disabled`, which would drop the focus at the end of the list.
                    aria-disabled={!steps[place + by]}
                    className="aria-disabled:opacity-40"
                    onClick={({ currentTarget: button }) => {
                      if (!steps[place + by]) return;
                      setMoved({ button, stepId });
                      void change({ stepId, place: place + by });
                    }}
                  >
                    <Icon />
                  </Button>
                ))}
              </div>
            )}
          </li>
        ))}
      </ol>
      <p role="status" className="sr-only">
        {placeMoved >= 0 && `It is now step ${placeMoved + 1} of ${steps.length}.`}
      </p>
    </>
  );
}
