import type { CellStatus } from '@emend/core';
import { MAX_CHOICE_LENGTH } from '@emend/core/view';
import { counted, figure } from '@emend/text/words';
import { ListFilter, Search } from 'lucide-react';
import { useRef } from 'react';
import { useStateFacet } from '@/features/tables/explore/row-facets';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { sectionOf, useOpenFacets } from '@/features/tables/explore/use-open-facets';
import type { LoadedRows } from '@/features/tables/explore/use-row-pages';
import { FixMenu } from '@/features/tables/fix-menu/fix-menu';
import { useLoads } from '@/features/tables/reload/use-loads';
import { findGrid } from '@/features/tables/table/find-grid';
import { NextStep } from '@/features/tables/table/next-step';
import { useTableState } from '@/features/tables/table/table-context';
import { Button, LinkButton } from '@/ui/button';
import { STATUSES, StatusIcon } from '@/ui/cell/status';
import { Kbd } from '@/ui/kbd';
import { useKey } from '@/ui/use-key';

/** The whole table's cells in each state. */
function StateButtons() {
  const { counts } = useTableState();
  const { facet, choose } = useStateFacet();
  return (Object.keys(STATUSES) as CellStatus[]).map((status) => {
    const isChosen = facet?.values.includes(status) ?? false;
    if (counts[status] === 0 && !isChosen) return null;
    return (
      <Button
        key={status}
        small
        look="quiet"
        title={`${counted(counts[status], 'cell')} in the whole table`}
        aria-pressed={isChosen}
        onClick={() => choose(status, !isChosen)}
      >
        <StatusIcon status={status} decorative />
        {STATUSES[status].title}
        <span className="font-normal tabular-nums">{figure(counts[status])}</span>
      </Button>
    );
  });
}

/** `columnId` is the cursor's. */
export function GridToolbar({ loaded, columnId }: { loaded?: LoadedRows; columnId: number }) {
  const { href } = useTableState();
  const { view, at, change } = useGridView();
  const { sections, setSections } = useOpenFacets();
  const noteCount = useLoads().inForce?.notes.length ?? 0;
  const search = useRef<HTMLInputElement>(null);
  useKey('alt+q', () => search.current?.focus());
  const isPresent = at === undefined;
  return (
    <div
      data-strip
      className="flex h-11 shrink-0 items-center gap-1 overflow-x-auto border-b px-4 touch:h-14"
    >
      <Button
        small
        hotkey="alt+l"
        className="mr-1"
        aria-pressed={sections !== null}
        onClick={() =>
          setSections(sections ? null : [...new Set([...view.facets.map(sectionOf), String(columnId)])])
        }
      >
        <ListFilter />
        Facets
      </Button>
      <label className="relative mr-1 w-48 min-w-28">
        <Search aria-hidden="true" className="absolute inset-y-0 left-2 my-auto size-3.5 text-muted" />
        <input
          ref={search}
          type="search"
          aria-label="Search"
          placeholder="Search"
          maxLength={MAX_CHOICE_LENGTH}
          className="peer field h-7 pl-7"
          value={view.search}
          // A search is one step of the history, however many letters it has.
          onChange={({ target }) => change({ search: target.value }, view.search ? 'replace' : 'push')}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
            event.preventDefault();
            findGrid()?.focus();
          }}
        />
        <span
          aria-hidden="true"
          className="pointer-events-none absolute top-1.25 right-2 hidden text-muted peer-placeholder-shown:flex"
        >
          <Kbd keys="alt+q" />
        </span>
      </label>
      {isPresent && <StateButtons />}
      <span aria-live="polite" className="mr-2 ml-auto whitespace-nowrap text-muted tabular-nums">
        {loaded && loaded.total < loaded.rowCount && `${figure(loaded.total)} of `}
        {loaded && counted(loaded.rowCount, 'row')}
      </span>
      {isPresent && noteCount > 0 && (
        <LinkButton small href={`${href}/loads`} className="mr-1 text-warn">
          {counted(noteCount, 'import note')}
        </LinkButton>
      )}
      {loaded && <FixMenu columnId={columnId} />}
      {isPresent && <NextStep />}
    </div>
  );
}
