import { tableFromRows } from '@emend/table';
import { openFormat, sampleOf } from '@emend/values';
import { expect, it } from 'vitest';
import { kindOfChange } from './change-kind';

it.each([
  [' Leeds  North', 'Leeds North', 'spaces'],
  ['Brasilia', 'Brasília', 'tidying'],
  ['n/a', '', 'tidying'],
  ['Leeds', ' Leeds', 'replace'],
  [' ', '3', 'fill'],
  ['Leeds', '', 'erase'],
  ['Lexds', 'Leeds', 'typo'],
  ['330', '300', 'replace'],
  ['I', 'R', 'replace'],
  ['snow', 'rain', 'replace'],
  ['York (closed)', 'York', 'reshape'],
  ['1/7/13', '13/01/07', 'reshape'],
  ['1.27 m', '27', 'replace'],
])('takes %j to %j for %s', (before, after, kind) => {
  expect(kindOfChange(undefined, before, after, true)).toBe(kind);
});

it('sees no typo of a value that is no commoner', () => {
  expect(kindOfChange(undefined, 'Lexds', 'Leeds', false)).toBe('replace');
});

it('goes by the meaning of a value that the column’s type can read', async () => {
  const { columns } = tableFromRows(['At'], [['09:15'], ['17:30'], ['5:30 PM']]);
  const format = (await openFormat('time', sampleOf('At', columns[0])))();
  expect(['17:30', '05:30'].map((after) => kindOfChange(format, '5:30 PM', after, true))).toEqual([
    'tidying',
    'reshape',
  ]);
});
