import { createContext, use } from 'react';
import type { Output } from '@/server/calls';

export type TableState = Output<'getTable'> & {
  /** Changes whenever a cell's value or status may have, so queries that show cells are keyed by it. */
  readonly stamp: string;
  readonly href: string;
  /** The server could not be reached when it was last asked. */
  readonly isOffline: boolean;
};

export const TableContext = createContext<TableState | null>(null);

export function useTableState(): TableState {
  const table = use(TableContext);
  if (!table) throw new Error('This is for a table’s pages');
  return table;
}
