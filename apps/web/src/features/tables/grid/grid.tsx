// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot be virtualised both ways
// biome-ignore-all lint/a11y/useFocusableInteractive: the cell's input holds the focus, and names the active cell
import { useTable } from '@tanstack/react-table';
import clsx from 'clsx';
import {
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from 'react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import {
  type GridColumn,
  type GridRow,
  type LoadedRows,
  seenAt,
} from '@/features/tables/explore/use-row-pages';
import { useProfiles } from '@/features/tables/explore/use-view-query';
import { RowsMenu } from '@/features/tables/step-menu/step-menu';
import type { Selection } from '@/features/tables/step-menu/step-request';
import { useTableState } from '@/features/tables/table/table-context';
import { STATUSES } from '@/ui/cell/status';
import { useKey } from '@/ui/use-key';
import { ColumnHeader } from './column-header';
import { CellInput } from './editing/cell-input';
import type { CellEditor } from './editing/use-cell-editor';
import { features, useColumnDefinitions } from './grid-columns';
import { type Block, type Cursor, clampCursor, moveCursor, moveOn, nextOpenCell } from './move-cursor';
import { ROW_HEIGHT } from './row-window';
import { useCopy } from './use-copy';
import { HEADER_HEIGHT, NUMBER_WIDTH, type Slot, useViewport } from './use-viewport';

const NUMBER_CLASS =
  'sticky left-0 z-20 flex shrink-0 justify-end border-r border-b bg-panel px-2 text-muted text-xs tabular-nums';
const FROZEN_CLASS = 'sticky z-10 border-r-edge';

interface Props {
  ref: RefObject<HTMLDivElement | null>;
  input: RefObject<HTMLTextAreaElement | null>;
  editor: CellEditor;
  loaded: LoadedRows;
  cursor: Cursor;
  block: Block;
  /** With `isExtending`, the selected block stretches to the cursor. */
  onCursor: (cursor: Cursor, isExtending: boolean) => void;
  /** Tells which rows are on screen, so that they can be loaded. */
  onRange: (first: number, last: number) => void;
  /** Lets a row that was typed in go to its new place in the view. */
  release: () => void;
}

function HeaderRow(props: {
  columns: readonly GridColumn[];
  slots: Slot[];
  cursor: Cursor;
  selection: Selection;
  resizer: (position: number) => (event: unknown) => void;
}) {
  const { sort } = useGridView().view;
  const profiles = useProfiles().data;
  const direction = sort?.descending ? 'descending' : 'ascending';
  return (
    <div role="row" aria-rowindex={1} className="sticky top-0 z-30 flex" style={{ height: HEADER_HEIGHT }}>
      <div
        role="columnheader"
        aria-label="Row"
        aria-colindex={1}
        className={`${NUMBER_CLASS} items-start pt-0.5`}
        style={{ width: NUMBER_WIDTH }}
      >
        <span className="leading-6 touch:not-only:hidden">Row</span>
        <RowsMenu columnId={props.columns[props.cursor.position].id} selection={props.selection} />
      </div>
      {props.slots.map(({ position, isFrozen, style }) => {
        const column = props.columns[position];
        return (
          <div
            key={column.id}
            role="columnheader"
            aria-label={column.title}
            aria-colindex={position + 2}
            aria-sort={sort?.columnId === column.id ? direction : undefined}
            className={clsx('shrink-0 border-r border-b bg-panel', isFrozen ? FROZEN_CLASS : 'relative')}
            style={style}
          >
            <ColumnHeader
              column={column}
              profile={profiles?.find(({ id }) => id === column.id)}
              isActive={position === props.cursor.position}
              selection={props.selection}
              onResize={props.resizer(position)}
            />
          </div>
        );
      })}
    </div>
  );
}

function BodyRow(
  props: Pick<Props, 'cursor' | 'block'> & {
    index: number;
    top: number;
    row?: GridRow;
    slots: Slot[];
    draw: (position: number) => ReactNode;
    onPress: (cursor: Cursor, isExtending: boolean) => void;
    onDrag: (cursor: Cursor) => void;
    onOpen: () => void;
  },
) {
  const { index, top, row, cursor, block } = props;
  const isInBlock = block.top <= index && index <= block.bottom;
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      className="absolute flex w-full"
      style={{ top, height: ROW_HEIGHT }}
    >
      <div
        role="rowheader"
        aria-colindex={1}
        className={`${NUMBER_CLASS} items-center`}
        // Eight digits need the padding's room.
        style={{ width: NUMBER_WIDTH, paddingRight: row && row.row + 1 >= 1e7 ? 2 : undefined }}
      >
        {row ? row.row + 1 : <span className="sr-only">Loading</span>}
      </div>
      {props.slots.map(({ position, isFrozen, style }) => {
        const { status, isSaving } = row?.cells[position] ?? {};
        const isActive = cursor.index === index && cursor.position === position;
        const isSelected = isInBlock && block.left <= position && position <= block.right;
        return (
          <div
            key={position}
            id={`cell-${index}-${position}`}
            role="gridcell"
            aria-colindex={position + 2}
            aria-selected={isSelected}
            aria-busy={isSaving}
            onDoubleClick={props.onOpen}
            onMouseDown={({ shiftKey }) => props.onPress({ index, position }, shiftKey)}
            onMouseEnter={({ buttons }) => buttons === 1 && props.onDrag({ index, position })}
            className={clsx(
              'flex shrink-0 cursor-default items-center gap-1.5 border-r border-b px-2.5 aria-busy:text-muted',
              (status && STATUSES[status].fill) || 'bg-page',
              isFrozen && FROZEN_CLASS,
              isActive && 'outline-2 outline-muted -outline-offset-2 in-[:focus+[role=grid]]:outline-accent',
              isSelected && !isActive && 'bg-linear-to-r from-accent/15 to-accent/15',
            )}
            style={style}
          >
            {row ? props.draw(position) : <span className="h-2 w-2/3 rounded-full bg-hover" />}
          </div>
        );
      })}
    </div>
  );
}

/** Such as an undo, whose effect must show. A copy or a paste is part of typing. */
const isCommand = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) =>
  (ctrlKey || metaKey || altKey) && /^(?![cv])[a-z]$/i.test(key);

/** The server sorts and pages. The table model holds only the loaded rows, and the columns' sizes. */
export function Grid({ ref, input, editor, loaded, cursor, block, onCursor, onRange, release }: Props) {
  const { total, rows, columns } = loaded;
  const { name } = useTableState();
  const { at } = useGridView();
  const definitions = useColumnDefinitions(columns, rows);
  const getRowId = ({ index }: GridRow) => String(index);
  const table = useTable({
    features,
    columns: definitions,
    data: rows,
    getRowId,
    columnResizeMode: 'onChange',
  });
  const { headers } = table.getHeaderGroups()[0];
  const sizes = columns.map(({ isKey }, position) => ({ isKey, width: headers[position].getSize() }));
  const { first, last, slots, width, height, topOf, reveal, rowsOnScreen } = useViewport(
    ref,
    total,
    sizes,
    cursor,
  );
  const isDragging = useRef(false);
  useEffect(() => onRange(first, last), [onRange, first, last]);
  useCopy(input, loaded, block);
  // A link may put the cursor far down.
  const revealCursor = useEffectEvent(() => reveal(cursor, 8));
  useEffect(() => revealCursor(), []);

  const gridId = useId();
  const [isByTouch, setIsByTouch] = useState(false);
  const firstTabbed = useRef<number>(undefined);
  const bounds = { rows: total, columns: columns.length, rowsOnScreen };

  function moveTo(moved: Cursor, isExtending = false) {
    onCursor(moved, isExtending);
    reveal(moved);
  }
  useKey('alt+j', () => moveTo(clampCursor(nextOpenCell(cursor, rows) ?? cursor, bounds)));

  function onMove(event: KeyboardEvent, isLeaving: boolean) {
    if (isCommand(event)) release();
    const isTab = event.key === 'Tab';
    const firstPosition = firstTabbed.current ?? cursor.position;
    const moved =
      isLeaving && (isTab || event.key === 'Enter')
        ? moveOn(cursor, event, bounds, firstPosition)
        : // Alt and an arrow is the browser's Back or Forward.
          !event.altKey && moveCursor(cursor, event, bounds);
    if (!moved) return;
    event.preventDefault();
    firstTabbed.current =
      isTab && moved.index === cursor.index && (isLeaving || firstTabbed.current !== undefined)
        ? firstPosition
        : undefined;
    moveTo(moved, event.shiftKey && !isTab);
  }

  function onPress(pressed: Cursor, isExtending: boolean) {
    isDragging.current = true;
    window.addEventListener('mouseup', () => (isDragging.current = false), { once: true });
    firstTabbed.current = undefined;
    onCursor(pressed, isExtending);
  }

  const isCursorDrawn = first <= cursor.index && cursor.index <= last;
  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-clip">
      <CellInput
        ref={input}
        {...{ editor, gridId, isByTouch, onMove }}
        cellId={isCursorDrawn ? `cell-${cursor.index}-${cursor.position}` : undefined}
        onEdit={() => reveal(cursor)}
        onLeave={(next) => next !== ref.current && release()}
      />
      <div
        ref={ref}
        id={gridId}
        role="grid"
        tabIndex={-1}
        aria-label={name}
        aria-readonly={at !== undefined}
        aria-multiselectable
        aria-rowcount={total + 1}
        aria-colcount={columns.length + 1}
        onFocus={({ target }) => target === ref.current && input.current?.focus()}
        onPointerDown={({ pointerType }) => setIsByTouch(pointerType === 'touch')}
        className="isolate min-h-0 flex-1 select-none overflow-auto outline-none [overflow-anchor:none]"
      >
        <div className="relative overflow-clip" style={{ width, height }}>
          <HeaderRow
            {...{ columns, slots, cursor }}
            selection={{ ...seenAt(loaded, block.top), limit: block.bottom - block.top + 1 }}
            resizer={(position) => headers[position].getResizeHandler()}
          />
          {Array.from({ length: last - first + 1 }, (_, place) => first + place).map((index) => {
            const row = table.getRowModel().rowsById[index] as ReturnType<typeof table.getRow> | undefined;
            return (
              <BodyRow
                key={index}
                {...{ index, slots, cursor, block, onPress }}
                top={topOf(index)}
                row={row?.original}
                onOpen={editor.open}
                draw={(position) => row && <table.FlexRender cell={row.getAllCells()[position]} />}
                onDrag={(reached) => isDragging.current && onCursor(reached, true)}
              />
            );
          })}
        </div>
      </div>
    </div>
  );
}
