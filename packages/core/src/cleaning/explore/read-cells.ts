import { valueAt } from '@emend/table';
import { z } from 'zod';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { notPresent } from '../../ledger/snapshot/present-rows';
import { Refusal } from '../../platform/refusal';
import { columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseView, viewFields } from './authorise-view';
import { readViewRows } from './read-view';

const MAX_CELLS = 100_000;
const MAX_CHARACTERS = 10_000_000;

const tooMuch = () =>
  new Refusal('tooLarge', 'Copy at most 100,000 cells or 10 million characters. Download the view for more.');

/** A block of a view's values, whole, for the clipboard. */
export const readCells = defineUseCase(
  z.object({
    ...viewFields,
    columnIds: z.array(field.index).min(1),
    offset: field.index,
    limit: field.index,
    /** The block's rows, if the grid has them all. Their places in the view may have changed since it read them. */
    rowIds: z.array(field.index).optional(),
  }),
  async (context, { view, columnIds, offset, limit, rowIds, ...place }) => {
    const table = await authoriseView(context, place);
    if ((rowIds?.length ?? limit) * columnIds.length > MAX_CELLS) throw tooMuch();
    const rows = rowIds ?? (await readViewRows(context, table, view, { offset, limit }));
    const columns = await Promise.all(
      columnIds.map((id) => readColumn(context, table, columnOf(table, id).id)),
    );
    const absent = rowIds?.find((row) => !columns[0].present[row]);
    if (absent !== undefined) throw notPresent(absent);
    const cells = Array.from(rows, (row) => columns.map(({ current }) => valueAt(current, row)));
    if (cells.flat().reduce((sum, { length }) => sum + length, 0) > MAX_CHARACTERS) throw tooMuch();
    return cells;
  },
);
