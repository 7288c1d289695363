import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { MAX_CELLS_AT_ONCE } from '../../platform/table/view';
import { defineUseCase, field } from '../../platform/use-case';
import { readRowsSeen, seenViewFields } from '../explore/rows-seen';

/** The rows at some places of a view, in the order that it had then. An edit may reach rows that the grid has yet to load. */
export const findRowsSeen = defineUseCase(
  z.object({
    ...seenViewFields,
    tableId: field.id,
    basedOn: field.index,
    rowCount: field.index,
    offset: field.index,
    limit: field.index.max(MAX_CELLS_AT_ONCE),
  }),
  async (context, { tableId, offset, limit, ...seen }) => {
    const { table } = await authorise(context, tableId, 'browse');
    return readRowsSeen(context, table, seen, { offset, limit });
  },
);
