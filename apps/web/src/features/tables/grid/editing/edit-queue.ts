import type { GridColumn } from '@/features/tables/explore/use-row-pages';
import type { Input } from '@/server/calls';

/** Values for a cell or a block, from when they are entered until the grid has read them back. */
export interface Edit {
  /** Also its idempotency key. */
  readonly id: string;
  /** The view as it was on screen, and the index in it of the block's first row. */
  readonly seen: Omit<Input<'findRowsSeen'>, 'tableId' | 'limit'>;
  /** Missing while some of them have not been loaded. */
  readonly rows?: readonly number[];
  readonly columns: readonly GridColumn[];
  readonly values: readonly (readonly string[])[];
  /** The text goes after the cell's value, which had not arrived when it was typed. */
  readonly isAppended?: boolean;
  readonly savedAt?: number;
  readonly refusal?: string;
}

export const cellsOf = ({ rows = [], columns, values }: Edit) =>
  rows.flatMap((row, down) =>
    values[down].map((value, across) => ({ row, columnId: columns[across].id, value })),
  );

export const cellKey = ({ columnId, row }: { columnId: number; row: number }) => `${columnId}/${row}`;

/** A table's edits, which are saved one at a time so that they land in the order in which they were typed. */
class EditQueue {
  edits: readonly Edit[] = [];
  /** The version of each cell's last edit from here, which the next must not take for somebody else's. */
  readonly editedAt = new Map<string, number>();
  private last: Promise<unknown> = Promise.resolve();
  private readonly listeners = new Set<() => void>();

  constructor() {
    window.addEventListener('beforeunload', (event) => {
      if (this.edits.some(({ savedAt }) => savedAt === undefined)) event.preventDefault();
    });
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  get isShown(): boolean {
    return this.listeners.size > 0;
  }

  /** Runs it after all that was asked for before. */
  inTurn<Result>(act: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(act);
    this.last = result.catch(() => {});
    return result;
  }

  add(edit: Edit) {
    this.set([...this.edits.filter(({ id }) => id !== edit.id), edit]);
  }

  update(id: string, changes: Partial<Edit>) {
    this.set(this.edits.map((edit) => (edit.id === id ? { ...edit, ...changes } : edit)));
  }

  drop(isDropped: (edit: Edit) => boolean) {
    if (this.edits.some(isDropped)) this.set(this.edits.filter((edit) => !isDropped(edit)));
  }

  private set(edits: readonly Edit[]) {
    this.edits = edits;
    for (const listener of this.listeners) listener();
  }
}

const queues = new Map<string, EditQueue>();

/** It outlives the grid, so that a visit to another screen loses nothing. For the browser only. */
export function editQueueOf(tableId: string): EditQueue {
  const queue = queues.get(tableId) ?? new EditQueue();
  queues.set(tableId, queue);
  return queue;
}
