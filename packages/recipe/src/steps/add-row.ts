import { withWrites } from '@emend/table';
import { gather } from '../cells';
import { cellsOf } from '../sheet';
import type { StepKind } from '../step-kind';

/** At the end. The cells that it does not name are blank. */
export const addRow: StepKind<'addRow'> = {
  describe: () => 'Add a row',
  mapColumns: ({ cells }, rename) => ({
    cells: cells.map(({ column, value }) => ({ column: rename(column), value })),
  }),
  change: ({ cells }) => ({ rewrites: cells.map(({ column }) => column) }),
  sources: (_, written) => [written],
  planRows: (_, { rowCount }) => ({
    from: new Int32Array(rowCount + 1).map((_, row) => (row < rowCount ? row : -1)),
  }),
  apply: ({ cells }, sheet, { from = new Int32Array() }) => ({
    written: cellsOf(
      sheet,
      cells.map(({ column }) => column),
    ).map((column, at) =>
      withWrites(gather(column, from), [{ row: sheet.rowCount, value: cells[at].value }]),
    ),
  }),
  runsOn: 'last',
};
