import type { ReactNode } from 'react';
import { Byline, Grounds, type HistoryEntry } from '@/features/tables/cell/cell-history';
import { AnswerButton } from '@/ui/question';
import { Scroller } from '@/ui/scroller';
import type { Held } from './use-work';

export function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="flex flex-col gap-1.5">
      <h3 className="eyebrow">{title}</h3>
      {children}
    </div>
  );
}

export const ValueBox = ({ children }: { children: ReactNode }) => (
  <Scroller
    data-testid="task-value"
    className="wrap-anywhere max-h-60 rounded-lg border bg-panel px-4 py-3 text-base"
  >
    {children}
  </Scroller>
);

/** The flags on the value in question, and a validator's reason for sending it back. */
export function Evidence({ cell, value }: { cell: Held['cell']; value: string }) {
  const isAbout = ({ kind, value: about, isUndone, inspection }: HistoryEntry) =>
    !isUndone &&
    about === value &&
    (kind === 'flagged' || kind === 'returned' || (kind === 'reported' && inspection));
  // A job that is run again flags the cell again.
  const entries = cell.history
    .filter(isAbout)
    .filter(
      (entry, at, all) => !entry.isByProgram || all.findIndex(({ reason }) => reason === entry.reason) === at,
    );
  if (entries.length === 0) return null;
  return (
    <Part title="Why it is in question">
      {entries.map((entry) => (
        <div key={entry.version} className="flex flex-col gap-1 border-warn border-l-2 py-0.5 pl-3">
          {entry.kind === 'flagged' ? (
            <>
              {!entry.isByProgram && !entry.reason && entry.suggestion === null && <p>Reported as wrong.</p>}
              <Grounds entry={entry} />
            </>
          ) : (
            <p className="wrap-anywhere">
              <span className="font-medium">
                {entry.change ? `“${entry.change.after}” was sent back.` : 'Found to be wrong.'}
              </span>{' '}
              {entry.note && `“${entry.note}”`}
            </p>
          )}
          <Byline entry={entry} />
        </div>
      ))}
    </Part>
  );
}

const MAX_KEYS = 9;

/** Values that one key takes. */
export function Choices(props: {
  choices: readonly { value: string; shown: ReactNode; source: string }[];
  onChoose: (value: string) => unknown;
}) {
  return (
    <ol className="rounded-lg border">
      {props.choices.map(({ value, shown, source }, index) => (
        <li key={value} className="flex items-center gap-x-4 border-b px-4 py-2 last:border-b-0">
          <div className="wrap-anywhere flex min-w-0 flex-1 gap-x-4 max-sm:flex-col sm:items-center">
            <span className="line-clamp-4 min-w-0 sm:flex-1">{shown}</span>
            <span className="line-clamp-2 text-muted text-xs sm:max-w-1/2 sm:text-right">{source}</span>
          </div>
          <AnswerButton
            small
            hotkey={index < MAX_KEYS ? `${index + 1}` : undefined}
            onAnswer={() => props.onChoose(value)}
          >
            Take
          </AnswerButton>
        </li>
      ))}
    </ol>
  );
}

/** Who proposes a value, and why. */
export const sourceOf = (proposals: readonly HistoryEntry[], value: string): string =>
  proposals
    .filter((proposal) => proposal.value === value)
    .map(
      ({ factors, reason }) =>
        `${factors.flatMap(({ role, name }) => (role === 'repairer' ? name : [])).join(', ')}: ${reason}`,
    )
    .join(' · ');
