import { Route } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { CellPanelSlot } from '@/features/tables/cell/panel-slot';
import { cellHref } from '@/features/tables/table/cell-href';
import { Button } from '@/ui/button';
import { call } from '@/ui/call';
import { Link } from '@/ui/link';
import { NoteDialog } from '@/ui/note-dialog';
import { AnswerButton, Meanwhile } from '@/ui/question';
import { Notice } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import type { Held } from './use-work';

export interface TaskProps {
  held: Held;
  /** Takes the changeset, or null, and says whether there was one. Either way the next task is asked for. */
  onAnswered: (saved: { version: number } | null) => boolean;
  onPass: () => void;
  /** Why the task can no longer be answered, if something has happened since it came on screen. */
  whyClosed: string | null;
}

function HandBack({ held, onAnswered }: Pick<TaskProps, 'held' | 'onAnswered'>) {
  const [isAsking, setIsAsking] = useState(false);
  const handBack = useAction({
    mutationFn: (note: string) => call('handBackTask', { taskId: held.task.id, note }),
    onSuccess() {
      toast('Handed back');
      setIsAsking(false);
    },
    onSettled: () => onAnswered(null),
  });
  return (
    <>
      <AnswerButton look="quiet" hotkey="h" onAnswer={() => setIsAsking(true)}>
        Hand back
      </AnswerButton>
      {isAsking && (
        <NoteDialog
          title="Hand this task back"
          label="A note for the next person"
          hint="Optional. The task goes to the next best person, and does not come to you again."
          action="Hand back"
          onSubmit={handBack.mutateAsync}
          onClose={() => setIsAsking(false)}
        />
      )}
    </>
  );
}

export const NextTask = ({ onClick }: { onClick: () => void }) => (
  <Button look="primary" hotkey="u" onClick={onClick}>
    Next task
  </Button>
);

interface Props extends TaskProps {
  title: string;
  /** The cell beside the task, if not its first. */
  row?: number;
  actions: ReactNode;
  children: ReactNode;
}

/** What all tasks have in common: where it is from, why it came to this person, and the ways out of it. */
export function TaskFrame({
  held,
  title,
  row = held.task.row,
  actions,
  children,
  onAnswered,
  onPass,
  whyClosed,
}: Props) {
  const { tableId, tableName, jobName, columnId, reason, isReopened } = held.task;
  return (
    <div className="panes">
      <section aria-label="Task" className="flex min-w-0 flex-1 flex-col max-lg:contents">
        <div className="min-h-0 flex-1 max-lg:flex-[1_0_auto] lg:overflow-auto">
          <div className="mx-auto flex max-w-3xl flex-col gap-6 px-4 py-5 sm:px-8 sm:py-10">
            <div>
              <p className="eyebrow mb-1">
                <Link href={cellHref({ tableId, columnId, row })} className="hover:text-accent">
                  {tableName}
                </Link>{' '}
                · {jobName}
              </p>
              <h2 className="wrap-anywhere line-clamp-3 font-semibold text-xl">{title}</h2>
              <p className="mt-1 flex gap-1.5 text-muted">
                <Route aria-label="Why it came to you" className="mt-0.75 size-3.5 shrink-0" />
                {reason}
              </p>
            </div>
            {isReopened && (
              <Notice tone="warn">This repair rested on a value that has since been found wrong.</Notice>
            )}
            {children}
          </div>
        </div>
        <div className="action-bar max-lg:order-last">
          {whyClosed ? (
            <div className="*:min-h-14 *:border-t-0">
              <Meanwhile text={whyClosed}>
                <NextTask onClick={() => onAnswered(null)} />
              </Meanwhile>
            </div>
          ) : (
            <div className="mx-auto flex min-h-14 max-w-4xl flex-wrap items-center gap-x-2 px-4 pb-3 max-sm:justify-between sm:gap-y-2 sm:px-6 sm:py-2">
              <AnswerButton look="quiet" hotkey="u" onAnswer={onPass}>
                Later
              </AnswerButton>
              <HandBack held={held} onAnswered={onAnswered} />
              <div className="ml-auto flex flex-row-reverse flex-wrap gap-2 max-sm:w-full max-sm:flex-wrap-reverse max-sm:*:grow max-sm:*:basis-2/5">
                {actions}
              </div>
            </div>
          )}
        </div>
      </section>
      <CellPanelSlot address={{ columnId, row }} place="task" />
    </div>
  );
}
