import { useCallback, useEffect, useRef, useState } from 'react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { type LoadedRows, useRowPages } from '@/features/tables/explore/use-row-pages';
import { useTableState } from '@/features/tables/table/table-context';
import { blockBetween, type Cursor, clampCursor } from './move-cursor';

/** How far the row at an index has moved, or undefined if it is no longer among those loaded. */
function shiftOf(index: number, before: LoadedRows | undefined, after: LoadedRows): number | undefined {
  const was = before?.viewKey === after.viewKey && before.rows.find((row) => row.index === index);
  if (!was) return 0;
  const now = after.rows.find(({ row }) => row === was.row);
  return now && now.index - index;
}

/**
 * The cursor and its block, and the rows that they and the screen need. In a sorted or filtered view a save moves rows, and
 * typing must still land in the cell meant. So the cursor follows its row and its column, and a row that is being typed in is held in place.
 */
export function usePlace(start: Cursor) {
  const table = useTableState();
  const { viewKey } = useGridView();
  const grid = useRef<HTMLDivElement>(null);
  const [range, setRange] = useState([start.index]);
  const [wanted, setWanted] = useState({ cursor: start, anchor: start });
  const [heldIndex, setHeldIndex] = useState<number>();
  const { loaded: latest, failed } = useRowPages([...range, wanted.cursor.index]);
  const [shown, setShown] = useState(latest);
  const loaded = shown && {
    ...shown,
    isOfView: latest?.isOfView === true && shown.viewKey === latest.viewKey,
  };
  const { columns } = loaded ?? table;
  // A decision can take rows out of a filtered view, from under the cursor.
  const bounds = { rows: loaded?.total ?? start.index + 1, columns: columns.length };
  const [cursor, anchor] = [clampCursor(wanted.cursor, bounds), clampCursor(wanted.anchor, bounds)];
  if (cursor.index !== wanted.cursor.index) setWanted({ cursor, anchor });

  if (latest && latest.rows !== shown?.rows) {
    const shift = shiftOf(cursor.index, shown, latest);
    const fillsScreen = range.every((index) => shown?.rows.some((row) => row.index === index));
    if (shift === 0 || heldIndex !== cursor.index || !fillsScreen) {
      setShown(latest);
      const follow = ({ index, position }: Cursor) => {
        const moved = latest.columns.findIndex(({ id }) => id === columns[position]?.id);
        return { index: index + (shift ?? 0), position: moved < 0 ? position : moved };
      };
      setWanted({ cursor: follow(cursor), anchor: follow(anchor) });
    }
  }

  // Another view starts from its top.
  const shownView = useRef(viewKey);
  useEffect(() => {
    if (shownView.current === viewKey) return;
    shownView.current = viewKey;
    grid.current?.scrollTo({ top: 0 });
    setHeldIndex(undefined);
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
    onCursor(to: Cursor, isExtending: boolean) {
      if (to.index !== cursor.index) setHeldIndex(undefined);
      setWanted({ cursor: to, anchor: isExtending ? anchor : to });
    },
    onRange: useCallback((first: number, last: number) => setRange([first, last]), []),
    hold: () => setHeldIndex(cursor.index),
    release: () => setHeldIndex(undefined),
  };
}
