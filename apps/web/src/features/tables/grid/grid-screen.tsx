'use client';
import { WHOLE_TABLE } from '@emend/core/view';
import { SearchX, Unlink } from 'lucide-react';
import { useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { CellPanelSlot } from '@/features/tables/cell/panel-slot';
import { useCell } from '@/features/tables/cell/use-cell';
import { ColumnFormatProvider } from '@/features/tables/column-format/column-format';
import { FacetPanel } from '@/features/tables/explore/facet-panel';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { useOpenFacets } from '@/features/tables/explore/use-open-facets';
import { useRowPages } from '@/features/tables/explore/use-row-pages';
import { ViewBar } from '@/features/tables/explore/view-bar';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { whyGone } from '@/ui/failures';
import { Empty, Loading, Pending } from '@/ui/states';
import { Grid } from './grid';
import { GridToolbar } from './grid-toolbar';
import { blockBetween, type Cursor, clampCursor } from './move-cursor';
import { PastBanner } from './past-banner';
import { useLinkedCell } from './use-linked-cell';

function BrokenView({ reason }: { reason: string }) {
  const { go } = useGridView();
  return (
    <div role="alert" className="flex flex-1">
      <Empty icon={<Unlink />} title="This view cannot be shown" text={reason}>
        <Button onClick={() => go(WHOLE_TABLE, undefined)}>Show the whole table</Button>
      </Empty>
    </div>
  );
}

/** The cursor and its block, and the rows that they and the screen need. */
function usePlace(start: Cursor) {
  const table = useTableState();
  const { view, at } = useGridView();
  const grid = useRef<HTMLDivElement>(null);
  const [range, setRange] = useState([start.index]);
  const [wanted, setWanted] = useState({ cursor: start, anchor: start });
  const { loaded, failed } = useRowPages([...range, wanted.cursor.index]);
  const { columns } = loaded ?? table;
  // A decision can take rows out of a filtered view, from under the cursor.
  const bounds = { rows: loaded?.total ?? start.index + 1, columns: columns.length };
  const [cursor, anchor] = [clampCursor(wanted.cursor, bounds), clampCursor(wanted.anchor, bounds)];
  if (cursor.index !== wanted.cursor.index) setWanted({ cursor, anchor });

  // Another view starts from its top.
  const viewKey = JSON.stringify([view, at]);
  const shownView = useRef(viewKey);
  useEffect(() => {
    if (shownView.current === viewKey) return;
    shownView.current = viewKey;
    grid.current?.scrollTo({ top: 0 });
    setWanted(({ cursor: { position } }) => ({
      cursor: { index: 0, position },
      anchor: { index: 0, position },
    }));
  }, [viewKey]);

  return {
    grid,
    loaded,
    failed,
    columns,
    cursor,
    block: blockBetween(cursor, anchor),
    onCursor: (to: Cursor, isExtending: boolean) =>
      setWanted({ cursor: to, anchor: isExtending ? anchor : to }),
    onRange: useCallback((first: number, last: number) => setRange([first, last]), []),
  };
}

function Explorer({ start }: { start: Cursor }) {
  const { at, problem, change } = useGridView();
  const { name } = useTableState();
  const { sections } = useOpenFacets();
  const { grid, failed, columns, loaded: lastLoaded, ...place } = usePlace(start);
  const loaded = problem || failed ? undefined : lastLoaded;
  const brokenBy = problem ?? whyGone(failed?.error);
  const columnId = columns[place.cursor.position]?.id;
  const row = loaded?.rows.find(({ index }) => index === place.cursor.index)?.row;
  const hasPanel = at === undefined && Boolean(loaded?.total) && columnId !== undefined;
  const address = hasPanel && row !== undefined ? { row, columnId } : undefined;
  const cell = useCell(address);
  const shown = address ?? (hasPanel ? cell.data : undefined);

  const isLoaded = loaded !== undefined;
  useLayoutEffect(() => {
    if (isLoaded && document.activeElement?.tagName !== 'INPUT') grid.current?.focus();
  }, [isLoaded, grid]);

  function body() {
    if (brokenBy) return <BrokenView reason={brokenBy} />;
    if (failed) return <Pending of={failed} />;
    if (!loaded) return <Loading />;
    if (columns.length === 0) return <Empty icon={<SearchX />} title="Every column is hidden from you" />;
    // Its columns are defined once, so other columns make another grid.
    if (loaded.total > 0)
      return <Grid key={columns.map(({ id }) => id).join()} ref={grid} loaded={loaded} {...place} />;
    return (
      <Empty icon={<SearchX />} title="No rows match">
        <Button onClick={() => change({ facets: [], search: '' })}>Show all rows</Button>
      </Empty>
    );
  }

  return (
    <div className="flex min-w-0 flex-1 flex-col">
      {/* Next can lose its own title on going back to a view from before a reload. */}
      <title>{`${name} · Emend`}</title>
      <PastBanner />
      <GridToolbar {...{ loaded, columnId }} />
      <div className="flex min-h-0 flex-1">
        {sections && !brokenBy && <FacetPanel columns={columns} />}
        <div className="flex min-w-0 flex-1 flex-col">
          <ViewBar {...{ loaded, columnId }} />
          <div className="flex min-h-0 flex-1">
            <div className="flex min-w-0 flex-1 flex-col">{body()}</div>
            {shown && <CellPanelSlot address={shown} place="grid" onLeave={() => grid.current?.focus()} />}
          </div>
        </div>
      </div>
    </div>
  );
}

export function GridScreen() {
  const start = useLinkedCell();
  return start ? (
    <ColumnFormatProvider>
      <Explorer start={start} />
    </ColumnFormatProvider>
  ) : (
    <Loading />
  );
}
