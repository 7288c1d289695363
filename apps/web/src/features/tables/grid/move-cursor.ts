import type { GridRow } from '@/features/tables/explore/use-row-pages';

export interface Cursor {
  /** Among the rows of the view. */
  readonly index: number;
  readonly position: number;
}

interface Bounds {
  readonly rows: number;
  readonly columns: number;
  readonly rowsOnScreen: number;
}

type Key = Pick<KeyboardEvent, 'key' | 'shiftKey' | 'ctrlKey' | 'metaKey'>;

export const clampCursor = (
  { index, position }: Cursor,
  { rows, columns }: Omit<Bounds, 'rowsOnScreen'>,
): Cursor => ({
  index: Math.max(0, Math.min(rows - 1, index)),
  position: Math.max(0, Math.min(columns - 1, position)),
});

/** Where a key takes the cursor, or undefined if the key is not the grid's. */
export function moveCursor({ index, position }: Cursor, event: Key, bounds: Bounds): Cursor | undefined {
  const far = event.ctrlKey || event.metaKey;
  const step = far ? Number.POSITIVE_INFINITY : 1;
  const tabbed = position + (event.shiftKey ? -1 : 1);
  const moves: Record<string, Cursor | undefined> = {
    ArrowUp: { index: index - step, position },
    ArrowDown: { index: index + step, position },
    ArrowLeft: { index, position: position - step },
    ArrowRight: { index, position: position + step },
    PageUp: { index: index - bounds.rowsOnScreen, position },
    PageDown: { index: index + bounds.rowsOnScreen, position },
    Home: { index: far ? 0 : index, position: 0 },
    End: { index: far ? bounds.rows : index, position: bounds.columns },
    // Past either end of the row, Tab leaves the grid, so that the keyboard is never trapped.
    Tab: tabbed >= 0 && tabbed < bounds.columns ? { index, position: tabbed } : undefined,
  };
  const moved = moves[event.key];
  return moved && clampCursor(moved, bounds);
}

/** Where Enter or Tab goes from an edit. Tab runs on into the next row, and Enter returns to where a run of Tabs began. */
export function moveOn(
  { index, position }: Cursor,
  event: Key,
  bounds: Bounds,
  firstPosition: number,
): Cursor {
  if (event.key === 'Enter') return clampCursor({ index: index + 1, position: firstPosition }, bounds);
  const place = index * bounds.columns + position + (event.shiftKey ? -1 : 1);
  if (place < 0 || place >= bounds.rows * bounds.columns) return { index, position };
  return { index: Math.floor(place / bounds.columns), position: place % bounds.columns };
}

/** The cells between the cursor and where it was before Shift was held. */
export interface Block {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

export const blockBetween = (one: Cursor, other: Cursor): Block => ({
  top: Math.min(one.index, other.index),
  bottom: Math.max(one.index, other.index),
  left: Math.min(one.position, other.position),
  right: Math.max(one.position, other.position),
});

/** The next cell, in reading order among the rows that are loaded, that is flagged or has a proposal. */
export function nextOpenCell(cursor: Cursor, rows: readonly GridRow[]): Cursor | undefined {
  const ahead = rows.filter(({ index }) => index >= cursor.index);
  for (const { index, cells } of ahead) {
    const position = cells.findIndex(
      ({ status }, at) =>
        (status === 'flagged' || status === 'proposed') && (index > cursor.index || at > cursor.position),
    );
    if (position >= 0) return { index, position };
  }
  // Going to the row after them loads more.
  const last = ahead.at(-1);
  return last && { index: last.index + 1, position: 0 };
}
