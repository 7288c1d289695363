import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Cursor } from './move-cursor';
import { ROW_HEIGHT, rowWindow } from './row-window';

export const HEADER_HEIGHT = 66;
export const NUMBER_WIDTH = 68;
const SPARE_ROWS = 8;
/** The share of the grid's width that key columns may stick to. Any beyond it scroll like other columns. */
const MAX_FROZEN_SHARE = 0.5;

const sum = (amounts: readonly number[]) => amounts.reduce((total, amount) => total + amount, 0);

function useBox(ref: RefObject<HTMLElement | null>) {
  const [box, setBox] = useState({ width: 0, height: 0, scrollTop: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const read = () =>
      setBox({
        width: element.clientWidth,
        height: element.clientHeight - HEADER_HEIGHT,
        scrollTop: element.scrollTop,
      });
    const onScroll = () => flushSync(read);
    const observer = new ResizeObserver(read);
    observer.observe(element);
    element.addEventListener('scroll', onScroll, { passive: true });
    read();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', onScroll);
    };
  }, [ref]);
  return box;
}

/** Where a pixel of scrolling stands for several, a turn of the wheel would pass rows that were never on screen. */
function useSlowedWheel(ref: RefObject<HTMLElement | null>, stretch: number) {
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || stretch === 1) return;
    let owed = 0;
    const onWheel = (event: WheelEvent) => {
      // With these keys the wheel zooms, or scrolls sideways.
      if (event.ctrlKey || event.shiftKey) return;
      event.preventDefault();
      const unit = [1, ROW_HEIGHT, element.clientHeight][event.deltaMode];
      owed += (event.deltaY * unit) / stretch;
      element.scrollBy(event.deltaX * unit, Math.trunc(owed));
      owed %= 1;
    };
    element.addEventListener('wheel', onWheel, { passive: false });
    return () => element.removeEventListener('wheel', onWheel);
  }, [ref, stretch]);
}

/** Which rows and columns to draw, and where. A key column sticks to the left edge once it is scrolled to. */
export function useViewport(
  ref: RefObject<HTMLElement | null>,
  total: number,
  columns: readonly { width: number; isKey: boolean }[],
  cursor: Cursor,
) {
  const box = useBox(ref);
  const widths = columns.map(({ width }) => width);
  const keys = [...columns.keys()].filter((position) => columns[position].isKey);
  const widthOf = (positions: number[]) => NUMBER_WIDTH + sum(positions.map((position) => widths[position]));
  const frozen = keys.filter((_, place) => widthOf(keys.slice(0, place + 1)) <= MAX_FROZEN_SHARE * box.width);
  const insetOf = (position: number) => widthOf(frozen.filter((key) => key < position));
  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => ref.current,
    estimateSize: (position) => widths[position],
    paddingStart: NUMBER_WIDTH,
    overscan: 2,
  });
  const width = NUMBER_WIDTH + sum(widths);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the virtualiser caches sizes, so a resize must reset it
  useLayoutEffect(() => across.measure(), [across, widths.join()]);
  const inView = across.getVirtualItems().map(({ index }) => index);
  const positions = [...new Set([...frozen, ...inView, cursor.position])].sort((a, b) => a - b);

  const down = rowWindow(total, Math.max(0, box.height));
  useSlowedWheel(ref, down.stretch);
  const shown = down.at(box.scrollTop);
  const [first, last] = [Math.max(0, shown.first - SPARE_ROWS), Math.min(total - 1, shown.last + SPARE_ROWS)];

  /** `rowsAround` more are shown below the cursor, if they can be. */
  function reveal({ index, position }: Cursor, rowsAround = 0) {
    const element = ref.current;
    if (!element) return;
    const { showing } = rowWindow(total, element.clientHeight - HEADER_HEIGHT);
    element.scrollTop = showing(index, showing(Math.min(total - 1, index + rowsAround), element.scrollTop));
    const start = NUMBER_WIDTH + sum(widths.slice(0, position));
    const least = start + widths[position] - element.clientWidth;
    element.scrollLeft = Math.min(start - insetOf(position), Math.max(element.scrollLeft, least));
  }

  return {
    first,
    last,
    width,
    reveal,
    height: HEADER_HEIGHT + down.scrollHeight,
    rowsOnScreen: Math.floor(box.height / ROW_HEIGHT),
    topOf: (index: number) => HEADER_HEIGHT + index * ROW_HEIGHT - shown.lift,
    slots: positions.map((position, place) => ({
      position,
      isFrozen: frozen.includes(position),
      style: {
        width: widths[position],
        marginLeft: sum(widths.slice((positions[place - 1] ?? -1) + 1, position)),
        left: frozen.includes(position) ? insetOf(position) : undefined,
      },
    })),
  };
}

export type Slot = ReturnType<typeof useViewport>['slots'][number];
