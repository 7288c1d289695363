import clsx from 'clsx';
import {
  type ClipboardEvent,
  type FocusEvent,
  type KeyboardEvent,
  type RefObject,
  useLayoutEffect,
  useRef,
} from 'react';
import { AS_TYPED } from '@/ui/fields';
import { CELLS_TYPE, readBlock } from './pasted-block';
import type { CellEditor } from './use-cell-editor';

interface Props {
  ref: RefObject<HTMLTextAreaElement | null>;
  editor: CellEditor;
  gridId: string;
  /** The cursor's, while it is drawn. */
  cellId?: string;
  /** A tap on a cell must not bring up a phone's keyboard. */
  isByTouch: boolean;
  /** Moves the cursor, if the key does. `isLeaving` says that it has just ended an edit. */
  onMove: (event: KeyboardEvent, isLeaving: boolean) => void;
  onEdit: () => void;
  onLeave: (next: Element | null) => void;
}

/** Safari ends a composition before it reports the key that did so, and marks that key only by this code. */
const isComposing = ({ nativeEvent }: KeyboardEvent) =>
  nativeEvent.isComposing || nativeEvent.keyCode === 229;

/**
 * Has the keyboard for the grid, and lies over the cursor's cell, unseen until something is typed. An input method or a dead
 * key works only in a field that had the focus before the first stroke, so this one is never replaced.
 */
export function CellInput({ ref, editor, gridId, cellId, isByTouch, onMove, onEdit, onLeave }: Props) {
  const { draft } = editor;
  const shownDraft = useRef<string>(undefined);
  useLayoutEffect(() => {
    const input = ref.current;
    if (draft && draft.id !== shownDraft.current) onEdit();
    shownDraft.current = draft?.id;
    const cell = cellId && document.getElementById(cellId)?.getBoundingClientRect();
    const frame = input?.parentElement?.getBoundingClientRect();
    if (!input || !cell || !frame) return;
    const left = Math.max(0, Math.min(cell.left - frame.left, frame.width - cell.width));
    Object.assign(input.style, {
      left: `${left}px`,
      minWidth: `${cell.width}px`,
      maxWidth: `${frame.width - left}px`,
      minHeight: `${cell.height}px`,
    });
    input.style.top = `${Math.max(0, Math.min(cell.top - frame.top, frame.height - input.offsetHeight))}px`;
  });

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (isComposing(event)) return;
    const { key, currentTarget: input } = event;
    const act = (action: () => void) => {
      event.preventDefault();
      event.stopPropagation();
      action();
    };
    if (key === 'F2') return act(editor.open);
    if (!draft) {
      if (key === 'Enter') return act(editor.open);
      if (key === 'Delete' || key === 'Backspace') return act(() => editor.put([['']]));
      return onMove(event, false);
    }
    if (key === 'Escape') return act(editor.cancel);
    if (key === 'Enter' && (event.shiftKey || event.altKey)) {
      input.setRangeText('\n', input.selectionStart, input.selectionEnd, 'end');
      return act(() => editor.type(input.value));
    }
    if (key === 'Enter' && (event.ctrlKey || event.metaKey)) return act(editor.commit);
    if (key === 'Enter' || key === 'Tab' || (!draft.isOpened && /^(Arrow|Page)/.test(key))) {
      act(editor.commit);
      onMove(event, true);
    }
  }

  function onBlur({ target, relatedTarget }: FocusEvent) {
    // It keeps the focus while the person fetches something from another window.
    if (document.activeElement === target) return;
    editor.commit();
    onLeave(relatedTarget);
  }

  function onPaste(event: ClipboardEvent) {
    if (draft) return;
    event.preventDefault();
    const [cells, text] = [CELLS_TYPE, 'text/plain'].map((type) => event.clipboardData.getData(type));
    if (cells || text) editor.put(cells ? JSON.parse(cells) : readBlock(text));
  }

  return (
    <textarea
      ref={ref}
      aria-label={draft ? 'New value' : 'Type in the grid'}
      aria-controls={gridId}
      aria-activedescendant={draft ? undefined : cellId}
      data-grid-input
      data-resting={draft ? undefined : ''}
      rows={1}
      {...AS_TYPED}
      autoCapitalize="off"
      inputMode={isByTouch && !draft ? 'none' : 'text'}
      className={clsx(
        'field-sizing-content absolute z-10 max-h-48 resize-none bg-page px-2.5 py-1.25 shadow-lg outline-2 outline-accent -outline-offset-2',
        !draft && 'pointer-events-none opacity-0',
      )}
      value={draft?.text ?? ''}
      onChange={({ target }) => editor.type(target.value)}
      {...{ onKeyDown, onPaste, onBlur }}
    />
  );
}
