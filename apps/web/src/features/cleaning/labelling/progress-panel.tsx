import { counted, figure } from '@emend/text/words';
import { TriangleAlert } from 'lucide-react';
import { useTableState } from '@/features/tables/table/table-context';
import { PANEL_CLASS } from '@/ui/cell/panel-section';
import { roughly } from '@/ui/figures';
import { Link } from '@/ui/link';
import { ProgressBar } from '@/ui/progress-bar';
import { Notice } from '@/ui/states';
import { LearningChart } from './learning-chart';
import type { Labelling, Place } from './use-labelling';
import { type Progress, useProgress } from './use-progress';

const DOUBTS_SHOWN = 4;

function Estimate({ errorsLeft }: { errorsLeft: number }) {
  const amount = Math.round(errorsLeft);
  return (
    <section aria-label="Estimate">
      <h2 className="eyebrow mb-1">Estimate</h2>
      <p>
        <span className="font-semibold">
          {amount === 0 ? 'Hardly any' : `About ${roughly(amount)}`} wrong {amount === 1 ? 'cell' : 'cells'}
        </span>{' '}
        would remain after accepting every repair.
      </p>
    </section>
  );
}

function Doubts({ doubts, onOpen }: { doubts: Progress['doubts']; onOpen: (place: Place) => void }) {
  if (doubts.length === 0) return null;
  return (
    <section aria-label="Worth a second look">
      <h2 className="eyebrow mb-1.5 flex items-center gap-1.5">
        <TriangleAlert aria-hidden="true" className="size-3.5 text-warn" />
        Worth a second look
      </h2>
      <ul className="flex flex-col gap-1.5">
        {doubts.slice(0, DOUBTS_SHOWN).map(({ row, position, columnTitle, reason }) => (
          <li key={`${row}/${position}`}>
            <button
              type="button"
              onClick={({ currentTarget }) => {
                // Enter should now edit the field that opens, not press this again.
                currentTarget.blur();
                onOpen({ row, position });
              }}
              className="w-full rounded-md border bg-page px-2.5 py-1.5 text-left hover:bg-hover"
            >
              <span className="block truncate font-medium">
                Row {figure(row + 1)}, {columnTitle}
              </span>
              <span className="wrap-anywhere line-clamp-2 text-muted text-xs">{reason}</span>
            </button>
          </li>
        ))}
      </ul>
      {doubts.length > DOUBTS_SHOWN && (
        <p className="mt-1.5 text-muted text-xs">
          And {figure(doubts.length - DOUBTS_SHOWN)} more after these.
        </p>
      )}
    </section>
  );
}

/** Beside the row to label: how far the labels have got, and whether more are worth giving. */
export function ProgressPanel({ labelling, goal }: { labelling: Labelling; goal: number }) {
  const { href } = useTableState();
  const { labelledCount, isOnItsWay, revisit } = labelling;
  const { curve = [], errorsLeft = null, hasLevelledOff = false, doubts = [] } = useProgress() ?? {};
  return (
    <aside aria-label="Progress" className={`${PANEL_CLASS} gap-5 p-5`}>
      <div>
        <p className="mb-2 font-medium tabular-nums">
          {labelledCount > goal
            ? counted(labelledCount, 'row')
            : `${labelledCount} of ${counted(goal, 'row')}`}{' '}
          labelled
        </p>
        <ProgressBar label="Rows labelled" fraction={labelledCount / goal} />
      </div>
      <LearningChart curve={curve} goal={goal} />
      {errorsLeft !== null && <Estimate errorsLeft={errorsLeft} />}
      {hasLevelledOff && (
        <Notice tone="info">
          <span className="font-medium">More labels have stopped paying.</span> The last five hardly changed
          the repairs, so this is a good time to{' '}
          <Link href={`${href}/review`} className="text-accent underline">
            review them
          </Link>
          .
        </Notice>
      )}
      <Doubts doubts={doubts.filter(({ row }) => !isOnItsWay(row))} onOpen={revisit} />
      {!hasLevelledOff && doubts.length === 0 && (
        <p className="mt-auto text-muted">
          Each row is picked for what it can teach. Your corrections go into the table at once, and you can
          stop and come back at any time.
        </p>
      )}
    </aside>
  );
}
