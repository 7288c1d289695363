import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { toast } from 'sonner';
import type { LoadedRows } from '@/features/tables/explore/use-row-pages';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { call } from '@/ui/call';
import { cellKey, cellsOf, type Edit, editQueueOf } from './edit-queue';

/** `save` returns at once. An edit that is refused stays, with the reason, until it is saved again or discarded. */
export function useEdits() {
  const { id: tableId } = useTableState();
  const queue = editQueueOf(tableId);
  const edits = useSyncExternalStore(queue.subscribe, () => queue.edits);
  const setCell = useWrite('setCell', { showsRefusal: true });
  const setCells = useWrite('setCells', { showsRefusal: true });

  async function complete(edit: Edit): Promise<Edit> {
    const { seen, columns, values } = edit;
    const rows = edit.rows ?? (await call('findRowsSeen', { ...seen, tableId, limit: values.length }));
    if (!edit.isAppended) return { ...edit, rows };
    const { value } = await call('getCell', { tableId, columnId: columns[0].id, row: rows[0] });
    return { ...edit, rows, values: [[value + values[0][0]]], isAppended: false };
  }

  async function send(entered: Edit) {
    const edit = await complete(entered);
    const { id, seen } = edit;
    queue.update(id, edit);
    const cells = cellsOf(edit).map((cell) => ({
      ...cell,
      editedAt: queue.editedAt.get(cellKey(cell)) ?? 0,
    }));
    const [{ editedAt, ...first }] = cells;
    const { version } = await (cells.length === 1
      ? setCell.send({ ...first, basedOn: Math.max(seen.basedOn, editedAt) }, id)
      : setCells.send({ cells, basedOn: seen.basedOn }, id));
    for (const cell of cells) queue.editedAt.set(cellKey(cell), version);
    queue.update(id, { savedAt: version });
  }

  function save(edit: Edit) {
    // Typing a refused value again replaces it.
    const cells = new Set(cellsOf(edit).map(cellKey));
    queue.drop(
      (old) => Boolean(old.refusal && old.rows) && cellsOf(old).every((cell) => cells.has(cellKey(cell))),
    );
    queue.add(edit);
    void queue.inTurn(() =>
      send(edit).catch(({ message }) => {
        queue.update(edit.id, { refusal: message });
        if (!queue.isShown)
          toast.error(`An edit was not saved, and waits under Table. ${message}`, { duration: 30_000 });
      }),
    );
  }

  return { edits, save, drop: (isDropped: (edit: Edit) => boolean) => queue.drop(isDropped) };
}

/** The rows with what has been entered in them, before the server shows it. */
export function useEditedRows(loaded: LoadedRows | undefined): LoadedRows | undefined {
  const { edits, drop } = useEdits();
  const { version = 0, rows: read, columns = [] } = loaded ?? {};
  useEffect(() => drop(({ savedAt }) => savedAt !== undefined && savedAt <= version));
  const rows = useMemo(() => {
    const entered = new Map(
      edits
        .filter(
          ({ refusal, isAppended, savedAt }) => !refusal && !isAppended && (savedAt ?? Infinity) > version,
        )
        .flatMap((edit) => cellsOf(edit).map((cell) => [cellKey(cell), cell.value] as const)),
    );
    if (entered.size === 0) return read;
    return read?.map(({ cells, ...place }) => ({
      ...place,
      cells: cells.map((cell, position) => {
        const value = entered.get(cellKey({ columnId: columns[position].id, row: place.row }));
        return value === undefined || value === cell.value ? cell : { ...cell, value, isSaving: true };
      }),
    }));
  }, [edits, read, columns, version]);
  return loaded && rows && { ...loaded, rows };
}
