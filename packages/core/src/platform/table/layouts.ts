import type { Layout as StoredLayout } from '../../generated/client';
import type { Transaction } from '../services/database';

export const LAYOUT_FORMAT = 1;

export type LaidOutColumn = {
  readonly id: number;
  readonly header: string;
  /** The version of the layout whose parts hold its base. Null where the file in force does. */
  readonly baseAt: number | null;
  /** The columns that it was split, merged or copied from, however long ago. */
  readonly heirOf: number[];
};

/** A shape step, and the version of the layout that holds its plan. */
export type ScriptEntry = { readonly stepId: number; readonly ranAt: number };

/** What a table's steps make of its file. A table that has never had a step has none. */
export interface Layout extends Omit<StoredLayout, 'columns' | 'script' | 'rowIds'> {
  readonly columns: readonly LaidOutColumn[];
  readonly script: readonly ScriptEntry[];
}

/** Oldest first. Each is in force until the next, as an undo makes a layout of its own. */
export async function readLayouts(db: Transaction, tableId: string): Promise<Layout[]> {
  const stored = await db.layout.findMany({
    where: { tableId },
    orderBy: { version: 'asc' },
    omit: { rowIds: true },
  });
  return stored.map(({ columns, script, ...layout }) => {
    if (layout.format !== LAYOUT_FORMAT)
      throw new Error(`This layout was stored in format ${layout.format}, by a newer release of Emend`);
    return { ...layout, columns: columns as LaidOutColumn[], script: script as ScriptEntry[] };
  });
}

export const layoutAt = (layouts: readonly Layout[], version: number): Layout | undefined =>
  layouts.findLast((layout) => layout.version <= version);
