import { suggestRules as mine } from '@emend/rules';
import { keepRows } from '@emend/table';
import { z } from 'zod';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { isSameRule } from './stored-rule';
import { authoriseRules } from './visible-rules';
import { wordRule } from './word-rule';

export const mining = heavyWork('mine-rules', async (services, table: TableHead) => {
  const rows = await readPresentRows(services, table);
  const columns = (await readColumns(services, table)).map(({ current }) => keepRows(current, rows.ids));
  const header = table.columns.map(({ title }) => title);
  return mine(
    { header, columns, rowCount: table.rowCount },
    table.columns.map(({ id }) => id),
  );
});

/** Rules that the table nearly follows, best first. One that it has, or had and retired, is not offered again. */
export const suggestRules = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { table, tables, rules } = await authoriseRules(context, tableId, 'writeRules');
  const ids = table.columns.map(({ id }) => id);
  const mined = await context.cache.load(`suggested-rules/${tableId}/${table.version}/${ids}`, async () => {
    const value = await offload(context, mining, areLarge([table]), table);
    return { value, bytes: 2 * JSON.stringify(value).length };
  });
  return mined
    .filter(({ rule }) => !rules.some(({ definition }) => isSameRule(definition, rule)))
    .map(({ rule: definition, ...counts }) => ({
      definition,
      ...counts,
      ...wordRule(tables, { tableId, definition }),
    }));
});
