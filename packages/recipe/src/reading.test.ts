import { tableFromRows } from '@emend/table';
import { sampleOf } from '@emend/values';
import { expect, test } from 'vitest';
import { readingOf } from './reading';
import { runSteps } from './testing/run-steps';

test.each([
  ['date', ['03/02/2024', '25/12/2024', '02/03/2024'], '2024-02-01', '2024-02-28'],
  ['date', ['02/03/2024', '12/25/2024', '03/02/2024'], '2024-02-01', '2024-02-28'],
  ['number', ['1.200', '1.234,50', '1,2'], '1000', '1210'],
  ['money', ['£1,200.00', '£12.00', 'none'], '1000', '2000'],
])('a range reads a %s as its whole column does, in any chunk: %j', async (type, values, from, to) => {
  const rows = values.map((value) => [value]);
  const reading = await readingOf(type, sampleOf('a', tableFromRows(['a'], rows).columns[0]));
  expect(reading.like).toHaveLength(1);
  const where = [{ kind: 'range', column: 'a', scale: type === 'date' ? type : 'number', from, to, reading }];
  const { lines } = await runSteps([{ kind: 'removeRows', where }], [['a'], ...rows], 1);
  expect(lines.slice(1)).toEqual(rows.slice(1));
});
