import { counted, figure } from '@emend/text/words';
import type { ReactNode } from 'react';
import { Button } from '@/ui/button';
import { Notice } from '@/ui/states';
import { LoadReport } from './load-report';
import type { Comparison } from './use-loads';

const COLUMNS_NAMED = 6;

function Figures({ title, figures }: { title: string; figures: Record<string, ReactNode> }) {
  return (
    <div className="flex-auto">
      <p className="eyebrow mb-1">{title}</p>
      <dl className="flex divide-x rounded-lg border">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name} className="flex flex-auto flex-col-reverse px-3 py-2">
            <dt className="text-muted text-xs">{name}</dt>
            <dd className="font-semibold text-base tabular-nums">
              {typeof value === 'number' ? figure(value) : value}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

const fileRows = ({ count, first }: Comparison['blankKeys']) =>
  `${count === 1 ? 'row' : 'rows'} ${first.map((row) => figure(row + 1)).join(', ')}${count > first.length ? '…' : ''} of the file`;

/** How a file compares with the table before it. */
export function ComparisonFigures(props: {
  comparison: Comparison;
  conflictNote?: string;
  onOpenConflicts?: () => void;
}) {
  const { mode, rows, decided, columns, blankKeys, repeatedKeys, otherRecords } = props.comparison;
  const busiest = columns.toSorted((a, b) => b.count - a.count).slice(0, COLUMNS_NAMED);
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap gap-4">
        <Figures
          title="Rows"
          figures={{ New: rows.added, Changed: rows.changed, Removed: rows.removed, Unchanged: rows.same }}
        />
        <Figures
          title="Decided cells"
          figures={{
            'Fixes kept': decided.fixesCarried,
            'Still confirmed': decided.confirmationsCarried,
            'Mended at source': decided.mended,
            'Changed at source':
              !decided.lapsed || !props.onOpenConflicts ? (
                decided.lapsed
              ) : (
                <button
                  type="button"
                  aria-haspopup="dialog"
                  aria-label={`${figure(decided.lapsed)} changed at source`}
                  className="cursor-pointer text-accent underline"
                  onClick={props.onOpenConflicts}
                >
                  {figure(decided.lapsed)}
                </button>
              ),
          }}
        />
      </div>
      {busiest.length > 0 && (
        <p className="wrap-anywhere text-muted">
          Changed cells: {busiest.map(({ title, count }) => `${figure(count)} in ${title}`).join(', ')}
          {columns.length > busiest.length &&
            `, and others in ${counted(columns.length - busiest.length, 'more column')}`}
          .
        </p>
      )}
      {decided.lapsed > 0 && props.conflictNote && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <p>{props.conflictNote}</p>
          <Button small aria-haspopup="dialog" onClick={props.onOpenConflicts}>
            Choose which to keep…
          </Button>
        </div>
      )}
      {otherRecords.count > 0 && (
        <Notice tone="warn">
          The key pairs {counted(otherRecords.count, 'row')} with what is plainly another record (
          {fileRows(otherRecords)}). Such a row counts as new, and nothing is carried to it. If that is not
          what you expect, check the key.
        </Notice>
      )}
      {mode === 'replace' && rows.same + rows.changed + otherRecords.count === 0 && (
        <Notice tone="warn">
          No row of this file was in the table. Unless all of them are new, check the key.
        </Notice>
      )}
      {blankKeys.count > 0 && (
        <Notice tone="warn">
          A part of the key is empty in {counted(blankKeys.count, 'row')} ({fileRows(blankKeys)}). Such a row
          counts as new and is flagged, and nothing is carried to it.
        </Notice>
      )}
      {repeatedKeys.count > 0 && mode === 'update' && (
        <Notice tone="warn">
          Other rows have the same key as {fileRows(repeatedKeys)}. Such a row updates none: it is added and
          flagged.
        </Notice>
      )}
      {repeatedKeys.count > 0 && mode === 'replace' && (
        <Notice tone="warn">
          {counted(repeatedKeys.count, 'row')} share their keys ({fileRows(repeatedKeys)}). Each is matched
          only to a row that is the same in every column.
        </Notice>
      )}
      <LoadReport comparison={props.comparison} />
    </div>
  );
}
