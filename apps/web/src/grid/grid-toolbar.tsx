import type { CellStatus } from '@emend/core';
import { count } from '@emend/core/plain-words';
import { Search } from 'lucide-react';
import { STATUSES, StatusIcon } from '@/cell/status';
import { Button, LinkButton } from '@/controls/button';
import { figure } from '@/controls/figures';
import { useImportReport } from '@/history/import-report';
import { NextStep } from '@/table/next-step';
import { useTableState } from '@/table/table-context';
import { useGridView } from './use-grid-view';

export function GridToolbar({ total }: { total: number | undefined }) {
  const { counts, rowCount, href } = useTableState();
  const { view, change, facetOn, setFacet } = useGridView();
  const states = facetOn({ kind: 'state' })?.values ?? [];
  const noteCount = useImportReport()?.notes.length ?? 0;
  return (
    <div className="flex h-11 shrink-0 items-center gap-1 overflow-x-auto border-b px-4">
      <label className="relative mr-2 shrink-0">
        <Search aria-hidden="true" className="absolute top-1.75 left-2 size-3.5 text-muted" />
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          maxLength={1000}
          className="field h-7 w-48 pl-7"
          value={view.search}
          onChange={({ target }) => change({ search: target.value }, 'replace')}
        />
      </label>
      {(Object.keys(STATUSES) as CellStatus[]).map((status) => (
        <Button
          key={status}
          small
          look="quiet"
          aria-pressed={states.includes(status)}
          onClick={() =>
            setFacet({ kind: 'state' }, states.includes(status) ? null : { kind: 'state', values: [status] })
          }
        >
          <StatusIcon status={status} decorative />
          {STATUSES[status].title}
          <span className="font-normal tabular-nums">{figure(counts[status])}</span>
        </Button>
      ))}
      <span className="mr-2 ml-auto whitespace-nowrap text-muted tabular-nums">
        {total !== undefined && total < rowCount && `${figure(total)} of `}
        {count(rowCount, 'row')}
      </span>
      {noteCount > 0 && (
        <LinkButton small href={`${href}/history`} className="mr-1 text-warn">
          {count(noteCount, 'import note')}
        </LinkButton>
      )}
      <NextStep />
    </div>
  );
}
