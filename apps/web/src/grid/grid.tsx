// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot be virtualised both ways
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active cell
import { functionalUpdate, useTable } from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import {
  type KeyboardEvent,
  type RefObject,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import { STATUSES } from '@/cell/status';
import { useTableState } from '@/table/table-context';
import { ColumnHeader, defineColumns, features } from './grid-columns';
import { type Cursor, moveCursor } from './move-cursor';
import { useGridView } from './use-grid-view';
import type { GridRow } from './use-row-pages';

const ROW_HEIGHT = 30;
const HEADER_HEIGHT = 34;
const NUMBER_WIDTH = 64;
const SORT_NAMES = { asc: 'ascending', desc: 'descending', none: undefined } as const;

interface Props {
  ref: RefObject<HTMLDivElement | null>;
  total: number;
  rows: GridRow[];
  cursor: Cursor;
  onCursor: (cursor: Cursor) => void;
  /** Tells which rows are on screen, so that they can be loaded. */
  onRange: (first: number, last: number) => void;
}

/** The server sorts and pages. The table model holds only the loaded rows, and the columns' sizes and order. */
function useGridModel(rows: GridRow[]) {
  const { columns } = useTableState();
  const { view, change } = useGridView();
  const [definitions] = useState(() => defineColumns(columns, rows));
  const position = columns.findIndex(({ id }) => id === view.sort?.columnId);
  const desc = view.sort?.descending ?? false;
  const sorting = useMemo(() => (position < 0 ? [] : [{ id: String(position), desc }]), [position, desc]);
  return useTable({
    features,
    columns: definitions,
    data: rows,
    getRowId: ({ index }) => String(index),
    columnResizeMode: 'onChange',
    manualSorting: true,
    enableMultiSort: false,
    sortDescFirst: false,
    state: { sorting },
    onSortingChange(updater) {
      const [next] = functionalUpdate(updater, sorting);
      change({ sort: next && { columnId: columns[Number(next.id)].id, descending: next.desc } });
    },
  });
}

export function Grid({ ref, total, rows, cursor, onCursor, onRange }: Props) {
  const { name, columns } = useTableState();
  const table = useGridModel(rows);
  const { headers } = table.getHeaderGroups()[0];
  const down = useVirtualizer({
    count: total,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    overscan: 8,
  });
  const across = useVirtualizer({
    horizontal: true,
    count: headers.length,
    getScrollElement: () => ref.current,
    estimateSize: (position) => headers[position].getSize(),
    paddingStart: NUMBER_WIDTH,
    scrollPaddingStart: NUMBER_WIDTH,
    overscan: 2,
  });
  const width = NUMBER_WIDTH + table.getTotalSize();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the virtualiser caches sizes, so a resize must reset it
  useLayoutEffect(() => across.measure(), [across, width]);
  const [visibleRows, visibleColumns] = [down.getVirtualItems(), across.getVirtualItems()];
  const [first, last] = [visibleRows[0]?.index ?? 0, visibleRows.at(-1)?.index ?? 0];
  useEffect(() => onRange(first, last), [onRange, first, last]);

  // A link may put the cursor far down.
  const revealCursor = useEffectEvent(() => {
    if (cursor.index > 0) down.scrollToIndex(cursor.index, { align: 'center' });
    if (cursor.position > 0) across.scrollToIndex(cursor.position);
  });
  useEffect(() => revealCursor(), []);

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    const rowsOnScreen = Math.floor((event.currentTarget.clientHeight - HEADER_HEIGHT) / ROW_HEIGHT);
    const moved = moveCursor(cursor, event, { rows: total, columns: columns.length, rowsOnScreen });
    if (!moved) return;
    event.preventDefault();
    onCursor(moved);
    down.scrollToIndex(moved.index);
    across.scrollToIndex(moved.position);
  }

  const numberClass =
    'sticky left-0 z-10 flex h-full items-center justify-end border-r border-b bg-panel px-2.5 text-muted text-xs tabular-nums';
  return (
    <div
      ref={ref}
      role="grid"
      tabIndex={0}
      aria-label={name}
      aria-rowcount={total + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={`cell-${cursor.index}-${cursor.position}`}
      onKeyDown={onKeyDown}
      className="min-h-0 flex-1 overflow-auto outline-none"
    >
      <div className="relative" style={{ width, height: down.getTotalSize() }}>
        <div
          role="row"
          aria-rowindex={1}
          className="sticky top-0 z-20 bg-panel"
          style={{ height: HEADER_HEIGHT }}
        >
          <div role="columnheader" aria-colindex={1} className={numberClass} style={{ width: NUMBER_WIDTH }}>
            Row
          </div>
          {visibleColumns.map(({ index, start, size }) => (
            <div
              key={index}
              role="columnheader"
              aria-colindex={index + 2}
              aria-sort={SORT_NAMES[headers[index].column.getIsSorted() || 'none']}
              className="absolute inset-y-0 border-r border-b"
              style={{ left: start, width: size }}
            >
              <ColumnHeader header={headers[index]} column={columns[index]} />
            </div>
          ))}
        </div>
        {visibleRows.map(({ index, start: top }) => {
          const row = table.getRowModel().rowsById[index] as ReturnType<typeof table.getRow> | undefined;
          return (
            <div
              key={index}
              role="row"
              aria-rowindex={index + 2}
              className="absolute w-full"
              style={{ top, height: ROW_HEIGHT }}
            >
              <div role="rowheader" aria-colindex={1} className={numberClass} style={{ width: NUMBER_WIDTH }}>
                {row && row.original.row + 1}
              </div>
              {visibleColumns.map(({ index: position, start, size }) => {
                const status = row?.original.cells[position].status;
                const isActive = cursor.index === index && cursor.position === position;
                return (
                  <div
                    key={position}
                    id={`cell-${index}-${position}`}
                    role="gridcell"
                    aria-colindex={position + 2}
                    aria-selected={isActive}
                    onMouseDown={() => onCursor({ index, position })}
                    className={clsx(
                      'absolute inset-y-0 flex cursor-default items-center gap-1.5 border-r border-b px-2.5',
                      status && STATUSES[status].fill,
                      isActive && 'outline-2 outline-accent -outline-offset-2',
                    )}
                    style={{ left: start, width: size }}
                  >
                    {row ? (
                      <table.FlexRender cell={row.getAllCells()[position]} />
                    ) : (
                      <span className="h-2 w-2/3 rounded-full bg-hover" />
                    )}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}
