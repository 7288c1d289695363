import { plainRuler, type Ruler } from '@emend/table/explore';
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
  if (!format?.scale) return undefined;
  const { scale } = format;
  const typed = (value: string) => {
    const amount = format.measure(value);
    return Number.isFinite(amount) ? amount : Number.NaN;
  };
  // Most such columns hold plain numbers or ISO dates, which are far quicker to read.
  const plain = plainRuler(scale).measure;
  const agrees = ({ text }: { text: string }) =>
    Object.is(plain(text), scale === 'date' ? Math.floor(typed(text)) : typed(text));
  if (!sample.values.every(agrees)) return { scale, key, measure: typed };
  const measure = (value: string) => {
    const amount = plain(value);
    return Number.isNaN(amount) ? typed(value) : amount;
  };
  return { scale, key, measure };
}
