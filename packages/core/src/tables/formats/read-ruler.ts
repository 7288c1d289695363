import type { Ruler } from '@emend/table/explore';
import { rulerOf } from '@emend/values';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import { readFormat, readPresentSample, readType } from './read-format';

/**
 * How a column's type reads its values as amounts or days, if it does. What is ambiguous is settled from the present
 * values, as repairs may have changed which of day and month comes first, or the decimal mark.
 */
export async function readRuler(
  services: Services,
  table: TableHead,
  columnId: number,
): Promise<Ruler | undefined> {
  const column = columnOf(table, columnId);
  const type = await readType(services, table, column);
  if (type === 'text') return undefined;
  const sample = await readPresentSample(services, table, column);
  const { key, format } = await readFormat(services, sample, type);
  return format && rulerOf(format, sample, key);
}
