import { sureness } from '@emend/text/words';
import clsx from 'clsx';
import { ROLE_NAMES } from '@/features/access/accounts/role-names';
import type { Output } from '@/server/calls';
import { CellText } from '@/ui/cell/cell-text';
import { Change } from '@/ui/cell/change';
import { Time } from '@/ui/time';

export type HistoryEntry = Output<'getCell'>['history'][number];

const VERBS: Record<HistoryEntry['kind'], string> = {
  applied: 'Applied',
  rejected: 'Rejected',
  confirmed: 'Confirmed',
  reported: 'Marked wrong',
  undone: 'Undone',
  flagged: 'Flagged',
  proposed: 'Proposed',
  overturned: 'Overturned',
  returned: 'Sent back',
  withdrawn: 'Withdrawn',
  reloaded: 'Another file replaced',
};
const FACTOR_ROLES = {
  detector: 'Found by',
  repairer: 'Repaired by',
  rule: 'Rule',
  resource: 'Resource',
  validator: 'Relies on',
};

function verbOf({ kind, isByProgram, inspection, isRedo }: HistoryEntry): string {
  if (kind === 'undone' && isRedo) return 'Redone';
  if (kind === 'flagged' && !isByProgram) return 'Reported';
  if (kind === 'applied' && isByProgram) return 'Applied, not validated';
  return inspection && (kind === 'applied' || kind === 'confirmed') ? 'Validated' : VERBS[kind];
}

export function Factors({
  factors,
}: {
  factors: readonly { role: keyof typeof FACTOR_ROLES; name: string }[];
}) {
  return (
    <ul className="flex flex-wrap gap-1 empty:hidden">
      {factors.map(({ role, name }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a written rule and a learnt one can share a name
        <li key={index} className="wrap-anywhere rounded-sm bg-hover px-1.5 py-0.5 text-xs">
          <span className="text-muted">{FACTOR_ROLES[role]}</span> {name}
        </li>
      ))}
    </ul>
  );
}

/** What a flag or a repair rests on: a person's own words, or a program's reason and factors. */
export function Grounds({ entry }: { entry: HistoryEntry }) {
  const { kind, isByProgram, reason, confidence, suggestion, factors } = entry;
  const isReport = kind === 'flagged' && !isByProgram;
  return (
    <>
      {reason && (
        <p className={clsx('wrap-anywhere', !isReport && 'text-muted')}>
          {isReport
            ? `“${reason}”`
            : confidence === null
              ? reason
              : `${reason} (${sureness(confidence)} sure)`}
        </p>
      )}
      {suggestion !== null && (
        <p className="wrap-anywhere">
          <span className="text-muted">Suggests</span> <CellText value={suggestion} />
        </p>
      )}
      {!isReport && <Factors factors={factors} />}
    </>
  );
}

export function Byline({
  entry: { author, role, at, isByProgram, isAutomatic, inspection },
}: {
  entry: HistoryEntry;
}) {
  return (
    <p className="text-muted text-xs">
      {isAutomatic
        ? `By Emend, after a change by ${author}`
        : isByProgram
          ? `In a job that ${author} started`
          : `${author}, as ${ROLE_NAMES[role]}`}
      {inspection === 'byPattern' && ', by a sample of its pattern'} · <Time at={at} />
    </p>
  );
}

function Decision({ entry }: { entry: HistoryEntry }) {
  const { kind, value, change, note, isOnOtherValue } = entry;
  const isUndone = entry.isUndone && kind !== 'reloaded';
  const isSource = !['undone', 'overturned', 'returned', 'withdrawn'].includes(kind);
  return (
    <li className={clsx('flex flex-col gap-1', isUndone && 'faded')}>
      <p className="wrap-anywhere">
        <span className={clsx('mr-2 font-medium', isUndone && 'line-through')}>{verbOf(entry)}</span>
        {change ? <Change {...change} /> : <CellText value={value} />}
      </p>
      {note && <p className="wrap-anywhere">“{note}”</p>}
      {isOnOtherValue && (
        <p className="text-muted text-xs">No longer holds: it was about the value in another file.</p>
      )}
      {entry.isCarried && (
        <p className="text-muted text-xs">A step carried this over from the cell that it was made on.</p>
      )}
      {isSource && <Grounds entry={entry} />}
      <Byline entry={entry} />
    </li>
  );
}

function Step({ summary, author, at, before, after, isUndone }: Output<'getCell'>['steps'][number]) {
  return (
    <li className={clsx('flex flex-col gap-1', isUndone && 'faded')}>
      <p className="wrap-anywhere">
        <span className={clsx('mr-2 font-medium', isUndone && 'line-through')}>
          {before === null ? 'Made by a step' : 'Changed by a step'}
        </span>
        {before === null ? <CellText value={after} /> : <Change {...{ before, after }} />}
      </p>
      <p className="wrap-anywhere text-muted">{summary}</p>
      <p className="text-muted text-xs">
        {author} · <Time at={at} />
      </p>
    </li>
  );
}

export function CellHistory({
  history,
  steps,
  imported,
}: Pick<Output<'getCell'>, 'history' | 'steps' | 'imported'>) {
  // A decision in a step's own changeset comes after the step.
  const entries = [...history, ...steps].sort((a, b) => b.version - a.version);
  // Null for a cell that is in no file.
  const { before: filed = imported } = steps.findLast(({ isUndone }) => !isUndone) ?? {};
  const isReloaded = steps.length === 0 && history.some(({ kind }) => kind === 'reloaded');
  return (
    <ol className="flex flex-col gap-3 border-l pl-3">
      {entries.map((entry) =>
        'kind' in entry ? (
          <Decision key={entry.version} entry={entry} />
        ) : (
          <Step key={`step ${entry.version}`} {...entry} />
        ),
      )}
      {filed !== null && (
        <li className="wrap-anywhere">
          <span className="mr-2 font-medium">{isReloaded ? 'In the file now' : 'Imported'}</span>
          <CellText value={filed} />
        </li>
      )}
    </ol>
  );
}
