import { plainRuler, type Ruler } from '@emend/table/explore';
import type { ColumnFormat } from './column-format';
import type { Sample } from './sample';

/** How a format reads values as amounts or days, if it does. `sample` is the one that it was opened on. */
export function rulerOf(format: ColumnFormat, sample: Sample, key: string): Ruler | undefined {
  const { scale } = format;
  if (!scale) return undefined;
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
