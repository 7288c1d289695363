import { seededRandom } from '@emend/table';
import { indexColumn } from '@emend/table/explore';
import { expect, test, vi } from 'vitest';
import { openFormat, rulerOf, sampleOf } from './index';

const random = seededRandom(1);
const pick = (items) => items[Math.floor(items.length * random())];
const instant = () => new Date(Date.UTC(2024, 1, 20) + random() * 20 * 86_400_000).toISOString().slice(0, 19);
const dayFirst = (iso) => iso.replace(/(\d+)-(\d+)-(\d+)T/, '$3/$2/$1 ');
const amount = () => ((random() - 0.2) * 10 ** pick([1, 3, 5, 7])).toFixed(pick([0, 2, 3]));
const slip = (text) => text.replace(/\d(?=.{0,12}$)/, pick(['9', '2', 'x', '']));

test.each([
  ['timestamp', () => instant()],
  [
    'timestamp',
    () => pick([(iso) => iso.replace('T', ' '), dayFirst, (iso) => iso.slice(0, 16), slip])(instant()),
  ],
  [
    'timestamp',
    () =>
      pick([dayFirst, String, String])(instant()) +
      pick(['', '.250', ',5']) +
      pick(['', 'Z', '+05:30', '-12:00', '+25:00']),
  ],
  ['number', () => pick(['', '', '', '£']) + amount()],
  ['number', () => Number(amount()).toLocaleString('en') + pick(['', '', '', '', 'e2', '%', 'k', ' 1/2'])],
  ['quantity', () => `${amount()} ${pick(['kg', 'kg', 'kg', 'g', 'lb'])}`],
  ['number', () => (random() < 0.5 ? amount() : Number(amount()).toLocaleString('de'))],
])(
  'a long column of the type %s is measured as its ruler would, with far fewer readings',
  async (type, make) => {
    const values = [...new Set(Array.from({ length: 32_000 }, make))];
    const column = { values, codes: Uint32Array.from(values.keys()) };
    const sample = sampleOf('', column);
    const ruler = rulerOf((await openFormat(type, sample))(), sample, 'key');
    const measure = vi.fn(ruler.measure);
    const measures = await indexColumn(column).dictionary.measures({ ...ruler, measure });
    expect(values.filter((value, code) => !Object.is(ruler.measure(value), measures[code]))).toEqual([]);
    expect(measure.mock.calls.length).toBeLessThan(0.8 * values.length);
  },
);
