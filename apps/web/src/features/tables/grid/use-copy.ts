import { counted } from '@emend/text/words';
import { type RefObject, useEffect, useEffectEvent, useRef } from 'react';
import { toast } from 'sonner';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import type { GridColumn } from '@/features/tables/explore/use-row-pages';
import { useTableState } from '@/features/tables/table/table-context';
import { call } from '@/ui/call';
import type { Block } from './move-cursor';

/**
 * The grid has only a page of rows, with long values cut short, so a copy fetches its text and then copies again.
 * `navigator.clipboard` would be simpler, but exists only on HTTPS and localhost.
 */
export function useCopy(grid: RefObject<HTMLElement | null>, columns: readonly GridColumn[], block: Block) {
  const { id: tableId, stamp } = useTableState();
  const { view, at } = useGridView();
  const fetched = useRef<{ key: string; text: string }>(null);
  const onCopy = useEffectEvent(async (event: ClipboardEvent) => {
    if (document.activeElement !== grid.current) return;
    event.preventDefault();
    const columnIds = columns.slice(block.left, block.right + 1).map(({ id }) => id);
    const input = { tableId, view, at, columnIds, offset: block.top, limit: block.bottom - block.top + 1 };
    const key = JSON.stringify([input, stamp]);
    const done = `Copied ${counted(input.limit * columnIds.length, 'cell')}`;
    // For a browser that lets no page copy after a wait.
    if (fetched.current?.key === key) {
      event.clipboardData?.setData('text/plain', fetched.current.text);
      return void toast(done, { id: 'copy' });
    }
    const answer = await call('copyCells', input).catch((error) => void toast.error(error.message));
    if (!answer) return;
    fetched.current = { key, ...answer };
    // If the cursor has moved on meanwhile, it is still this text that was asked for.
    const put = (again: ClipboardEvent) => {
      again.stopPropagation();
      again.preventDefault();
      again.clipboardData?.setData('text/plain', answer.text);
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
