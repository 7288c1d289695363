'use client';
import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ClipboardEvent, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { CellPanel, useCell } from '@/cell/cell-panel';
import { Button } from '@/controls/button';
import { Empty, Loading, Pending } from '@/controls/states';
import { useTableState } from '@/table/table-context';
import { Grid } from './grid';
import { GridToolbar } from './grid-toolbar';
import { type Cursor, clampCursor } from './move-cursor';
import { useGridView } from './use-grid-view';
import { useRowPages } from './use-row-pages';

export function GridScreen() {
  const { columns } = useTableState();
  const { view, change } = useGridView();
  const grid = useRef<HTMLDivElement>(null);
  const [range, setRange] = useState([0, 0]);
  const linked = useSearchParams();
  const [wanted, setCursor] = useState<Cursor>({
    index: Math.max(0, Math.trunc(Number(linked.get('row'))) - 1 || 0),
    position: Math.max(
      0,
      columns.findIndex(({ id }) => id === Number(linked.get('column'))),
    ),
  });
  const shownView = useRef(view);
  const onRange = useCallback((first: number, last: number) => setRange([first, last]), []);
  const { loaded, failed } = useRowPages(view, [...range, wanted.index]);
  // A decision can take rows out of a filtered view, from under the cursor.
  const cursor = clampCursor(wanted, { rows: loaded?.total ?? 1, columns: columns.length });
  if (loaded && cursor.index !== wanted.index) setCursor(cursor);
  const row = loaded?.rows.find(({ index }) => index === cursor.index)?.row;
  const address = row === undefined ? undefined : { row, columnId: columns[cursor.position].id };
  const cell = useCell(address);

  // Another view starts from its top.
  useEffect(() => {
    if (shownView.current === view) return;
    shownView.current = view;
    grid.current?.scrollTo({ top: 0 });
    setCursor(({ position }) => ({ index: 0, position }));
  }, [view]);
  const isLoaded = loaded !== undefined;
  useLayoutEffect(() => {
    if (isLoaded && document.activeElement?.tagName !== 'INPUT') grid.current?.focus();
  }, [isLoaded]);

  // The grid shows long values cut short, so the whole one comes from the panel's query.
  function copyCell(event: ClipboardEvent) {
    if (
      event.target instanceof HTMLInputElement ||
      !cell.data ||
      cell.isPlaceholderData ||
      window.getSelection()?.toString()
    )
      return;
    event.preventDefault();
    event.clipboardData.setData('text/plain', cell.data.value);
  }

  function body() {
    if (failed) return <Pending of={failed} />;
    if (!loaded) return <Loading />;
    if (loaded.total > 0)
      return (
        <Grid
          ref={grid}
          total={loaded.total}
          rows={loaded.rows}
          cursor={cursor}
          onCursor={setCursor}
          onRange={onRange}
        />
      );
    return (
      <Empty icon={<SearchX />} title="No rows match">
        <Button onClick={() => change({ search: '', facets: [] })}>Show all rows</Button>
      </Empty>
    );
  }

  const shown = address ?? (loaded?.total ? cell.data : undefined);
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <GridToolbar total={loaded?.total} />
      <div className="flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col" onCopy={copyCell}>
          {body()}
        </div>
        {shown && <CellPanel address={shown} place="grid" onLeave={() => grid.current?.focus()} />}
      </div>
    </div>
  );
}
