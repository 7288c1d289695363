import { isPreviewWhole } from '@emend/core/plain-words';
import { useEffect, useEffectEvent, useState } from 'react';
import { toast } from 'sonner';
import { v4 as uuid } from 'uuid';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { type LoadedRows, seenAt } from '@/features/tables/explore/use-row-pages';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import type { Block, Cursor } from '../move-cursor';
import type { Edit } from './edit-queue';
import { fitBlock } from './pasted-block';
import { useEdits } from './use-edits';

/** An edit that is still being typed. It is based on the version at which it began, so it cannot overwrite what came after. */
interface Draft extends Omit<Edit, 'values'> {
  readonly text: string;
  /** What the cell held, once that is known. */
  readonly before?: string;
  /** It was opened on the cell's value, so the arrows move the caret and not the cursor. */
  readonly isOpened: boolean;
}

interface Props {
  loaded?: LoadedRows;
  cursor: Cursor;
  block: Block;
  /** The cursor's or an earlier one, with its whole value. */
  cell?: Output<'getCell'>;
  /** Called when something is entered in the cursor's row. */
  onEnter: () => void;
}

/** A block as the grid shows it. `shown` lacks the values that it has not loaded whole. */
function placeOf(loaded: LoadedRows, { index, position }: Cursor, height = 1, width = 1) {
  const rows = loaded.rows.filter((row) => index <= row.index && row.index < index + height);
  const isLoaded = rows.length === height;
  const wholeOf = ({ value, isSaving }: (typeof rows)[0]['cells'][0]) =>
    isSaving || isPreviewWhole(value) ? value : undefined;
  return {
    id: uuid(),
    seen: seenAt(loaded, index),
    rows: isLoaded ? rows.map(({ row }) => row) : undefined,
    columns: loaded.columns.slice(position, position + width),
    shown: isLoaded ? rows.map(({ cells }) => cells.slice(position, position + width).map(wholeOf)) : [],
  };
}

/** What is typed, pasted or cleared in the grid. None of it waits for the server. */
export function useCellEditor({ loaded, cursor, block, cell, onEnter }: Props) {
  const { can } = useTableState();
  const { viewKey, at } = useGridView();
  const { save } = useEdits();
  const [draft, setDraft] = useState<Draft>();

  // The row, and then a long value, may arrive while the person types.
  const arrived = loaded?.rows.find(({ index }) => index === cursor.index);
  if (draft && !draft.rows && arrived) setDraft({ ...draft, rows: [arrived.row] });
  if (draft?.isAppended && cell && cell.row === draft.rows?.[0] && cell.columnId === draft.columns[0].id)
    setDraft({ ...draft, text: cell.value + draft.text, before: cell.value, isAppended: false });

  function mayEnter(rows?: LoadedRows): rows is LoadedRows {
    const refusal =
      at !== undefined
        ? 'A past version cannot be changed.'
        : !can.includes('repair') && 'Only a curator can change a cell.';
    if (refusal) toast(refusal, { id: 'read-only' });
    return rows !== undefined && !refusal;
  }

  /** With no text, it opens the cell's value. */
  function begin(text?: string) {
    if (!mayEnter(loaded)) return;
    const { shown, ...place } = placeOf(loaded, cursor);
    const before = shown.at(0)?.[0];
    const isOpened = text === undefined;
    onEnter();
    setDraft({
      ...place,
      text: text ?? before ?? '',
      before,
      isOpened,
      isAppended: isOpened && before === undefined,
    });
  }

  function commit() {
    if (!draft) return;
    const { text, before, isOpened, ...edit } = draft;
    setDraft(undefined);
    if (text !== (edit.isAppended ? '' : before)) save({ ...edit, values: [[text]] });
  }

  function put(given: string[][]) {
    if (!mayEnter(loaded)) return;
    const fitted = fitBlock(given, block, { rows: loaded.total, columns: loaded.columns.length });
    if ('refusal' in fitted) return void toast.error(fitted.refusal, { id: 'paste', duration: 10_000 });
    const { values, width } = fitted;
    const { shown, ...place } = placeOf(
      loaded,
      { index: block.top, position: block.left },
      values.length,
      width,
    );
    if (values.every((row, down) => row.every((value, across) => value === shown.at(down)?.[across]))) return;
    onEnter();
    save({ ...place, values });
  }

  // Back, to another view or another screen, is moving away too.
  const leave = useEffectEvent(commit);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is for when the view changes
  useEffect(() => () => leave(), [viewKey]);
  const isChanged = draft !== undefined && draft.text !== draft.before;
  useEffect(() => {
    if (!isChanged) return;
    const ask = (event: Event) => event.preventDefault();
    window.addEventListener('beforeunload', ask);
    return () => window.removeEventListener('beforeunload', ask);
  }, [isChanged]);

  return {
    draft,
    commit,
    put,
    type: (text: string) => (draft ? setDraft({ ...draft, text }) : begin(text)),
    open: () => (draft ? setDraft({ ...draft, isOpened: true }) : begin()),
    cancel: () => setDraft(undefined),
  };
}

export type CellEditor = ReturnType<typeof useCellEditor>;
