/** The grid, with its cursor on this cell. */
export const cellHref = ({ tableId, columnId, row }: { tableId: string; columnId: number; row: number }) =>
  `/tables/${tableId}?row=${row + 1}&column=${columnId}`;
