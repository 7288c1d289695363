'use client';
import { WHOLE_TABLE } from '@emend/core/view';
import { SearchX, Unlink } from 'lucide-react';
import { useLayoutEffect, useRef } from 'react';
import { CellPanelSlot } from '@/features/tables/cell/panel-slot';
import { useCell } from '@/features/tables/cell/use-cell';
import { ColumnFormatProvider } from '@/features/tables/column-format/column-format';
import { FacetPanel } from '@/features/tables/explore/facet-panel';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { useOpenFacets } from '@/features/tables/explore/use-open-facets';
import { ViewBar } from '@/features/tables/explore/view-bar';
import { useOpenStep } from '@/features/tables/step-menu/step-menu';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { whyGone } from '@/ui/failures';
import { Empty, Loading, Pending } from '@/ui/states';
import { UnsavedEdits } from './editing/unsaved-edits';
import { useCellEditor } from './editing/use-cell-editor';
import { useEditedRows } from './editing/use-edits';
import { Grid } from './grid';
import { GridToolbar } from './grid-toolbar';
import type { Cursor } from './move-cursor';
import { PastBanner } from './past-banner';
import { useLinkedCell } from './use-linked-cell';
import { usePlace } from './use-place';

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

function Explorer({ start }: { start: Cursor }) {
  const { at, problem, change } = useGridView();
  const { name, columns: present } = useTableState();
  const openStep = useOpenStep();
  const { sections } = useOpenFacets();
  const { grid, failed, columns, loaded: lastLoaded, hold, ...place } = usePlace(start);
  const loaded = useEditedRows(problem || failed ? undefined : lastLoaded);
  const brokenBy = problem ?? whyGone(failed?.error);
  const columnId = columns[place.cursor.position]?.id;
  const row = loaded?.rows.find(({ index }) => index === place.cursor.index)?.row;
  const hasPanel = at === undefined && Boolean(loaded?.total) && present.some(({ id }) => id === columnId);
  const address = hasPanel && row !== undefined ? { row, columnId } : undefined;
  const cell = useCell(address);
  const shown = address ?? (hasPanel ? cell.data : undefined);

  const editor = useCellEditor({ ...place, loaded, cell: cell.data, onEnter: hold });
  const input = useRef<HTMLTextAreaElement>(null);
  const focusGrid = () => input.current?.focus();
  function onEdit() {
    focusGrid();
    editor.open();
  }

  const isLoaded = loaded !== undefined;
  useLayoutEffect(() => {
    if (isLoaded && document.activeElement?.tagName !== 'INPUT') input.current?.focus();
  }, [isLoaded]);

  function body() {
    if (brokenBy) return <BrokenView reason={brokenBy} />;
    if (failed) return <Pending of={failed} />;
    if (!loaded) return <Loading />;
    if (columns.length === 0) return <Empty icon={<SearchX />} title="Every column is hidden from you" />;
    if (loaded.total > 0) return <Grid ref={grid} {...{ loaded, input, editor }} {...place} />;
    if (loaded.rowCount === 0)
      return (
        <Empty icon={<SearchX />} title="This table has no rows">
          {openStep && <Button onClick={() => openStep({ kind: 'addRow', columnId })}>Add a row</Button>}
        </Empty>
      );
    return (
      <Empty icon={<SearchX />} title="No rows match">
        <Button onClick={() => change({ facets: [], search: '' })}>Show all rows</Button>
      </Empty>
    );
  }

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      {/* Next can lose its own title on going back to a view from before a reload. */}
      <title>{`${name} · Emend`}</title>
      <PastBanner />
      <GridToolbar {...{ loaded, columnId }} />
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        {sections && !brokenBy && <FacetPanel columns={columns} />}
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          <ViewBar {...{ loaded, columnId }} />
          <div className="panes">
            <div className="flex min-w-0 flex-1 flex-col max-lg:min-h-3/5">
              {body()}
              <UnsavedEdits version={loaded?.version} onLeave={focusGrid} />
            </div>
            {shown && (
              <CellPanelSlot
                address={shown}
                place="grid"
                onLeave={focusGrid}
                grid={{ typed: editor.draft?.text, isRowLoading: !address, onEdit }}
              />
            )}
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
