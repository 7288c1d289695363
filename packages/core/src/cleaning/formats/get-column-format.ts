import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readType } from '../../tables/formats/read-format';
import { readHouseFormat } from './house-format';

/** What people have said of a column, and the type and the style that hold. */
export const getColumnFormat = defineUseCase(
  z.object({ tableId: field.id, columnId: field.index }),
  async (context, { tableId, columnId }) => {
    const { table } = await authorise(context, tableId, 'browse');
    const column = columnOf(table, columnId);
    const type = await readType(context, table, column);
    const { format } = await readHouseFormat(context, table, column, type, column.settings.style);
    return { version: table.version, settings: column.settings, type, style: format?.example || null };
  },
);
