import { figure } from '@emend/text/words';

/** The grid, with its cursor on this cell. */
export const cellHref = ({ tableId, columnId, row }: { tableId: string; columnId: number; row: number }) =>
  `/tables/${tableId}?row=${row + 1}&column=${columnId}`;

export const cellName = ({ columnTitle, row }: { columnTitle: string; row: number }) =>
  `${columnTitle}, row ${figure(row + 1)}`;
