import { counted } from '@emend/text/words';
import { type RefObject, useEffect, useEffectEvent, useRef } from 'react';
import { toast } from 'sonner';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import type { LoadedRows } from '@/features/tables/explore/use-row-pages';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { call } from '@/ui/call';
import { editQueueOf } from './editing/edit-queue';
import { CELLS_TYPE } from './editing/pasted-block';
import type { Block } from './move-cursor';

function fill({ clipboardData }: ClipboardEvent, { text, cells }: Output<'copyCells'>) {
  clipboardData?.setData('text/plain', text);
  clipboardData?.setData(CELLS_TYPE, JSON.stringify(cells));
}

/**
 * The grid has only a page of rows, with long values cut short, so a copy fetches its text and then copies again.
 * `navigator.clipboard` would be simpler, but exists only on HTTPS and localhost.
 */
export function useCopy(field: RefObject<HTMLElement | null>, { columns, rows }: LoadedRows, block: Block) {
  const { id: tableId, stamp } = useTableState();
  const { view, at } = useGridView();
  const fetched = useRef<{ key: string } & Output<'copyCells'>>(null);
  const onCopy = useEffectEvent(async (event: ClipboardEvent) => {
    if (document.activeElement !== field.current || !field.current?.hasAttribute('data-resting')) return;
    event.preventDefault();
    const columnIds = columns.slice(block.left, block.right + 1).map(({ id }) => id);
    const limit = block.bottom - block.top + 1;
    const shown = rows.filter(({ index }) => block.top <= index && index <= block.bottom);
    const rowIds = shown.length === limit ? shown.map(({ row }) => row) : undefined;
    const input = { tableId, view, at, columnIds, offset: block.top, limit, rowIds };
    const queue = editQueueOf(tableId);
    const key = JSON.stringify([input, stamp, queue.edits.at(-1)?.id]);
    const done = `Copied ${counted(limit * columnIds.length, 'cell')}`;
    // For a browser that lets no page copy after a wait.
    if (fetched.current?.key === key) {
      fill(event, fetched.current);
      return void toast(done, { id: 'copy' });
    }
    const answer = await queue
      .inTurn(() => call('copyCells', input))
      .catch((error) => void toast.error(error.message));
    if (!answer) return;
    fetched.current = { key, ...answer };
    // If the cursor has moved on meanwhile, it is still this text that was asked for.
    const put = (again: ClipboardEvent) => {
      again.stopPropagation();
      again.preventDefault();
      fill(again, answer);
    };
    window.addEventListener('copy', put, true);
    const isCopied = document.execCommand('copy');
    window.removeEventListener('copy', put, true);
    toast(isCopied ? done : 'The cells are ready. Copy again.', { id: 'copy' });
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent) => void onCopy(event);
    document.addEventListener('copy', listener);
    return () => document.removeEventListener('copy', listener);
  }, []);
}
