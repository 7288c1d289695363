import { expect, test } from 'vitest';
import { testColumns } from '../testing/column-cases';
import { openColumn } from '../testing/open-column';

const LOCAL = '2020-10-25T01:18:43 | 2018-06-12T20:53:08';
const ZULU = '2020-10-25T01:18:43Z | 2018-06-12T20:53:08Z';

testColumns('timestamp', [
  [
    'reads any date with any clock',
    LOCAL,
    {
      '6/20/2017 10:43:57 PM': '2017-06-20T22:43:57',
      '12.06.2018 08:53': '2018-06-12T08:53:00',
      'Aug 12, 2020 at 6:23 AM': '2020-08-12T06:23:00',
      '3. März 2020, 15:30 Uhr': '2020-03-03T15:30:00',
      '2019年1月31日 9時5分': '2019-01-31T09:05:00',
      '44050.75': '2020-08-07T18:00:00',
      '2020-01-05 10:00:00.250': '2020-01-05T10:00:00.25',
    },
  ],
  [
    'reads what programs print',
    ZULU,
    {
      '20200105T100000Z': '2020-01-05T10:00:00Z',
      'Sun Jan 5 10:00:00 UTC 2020': '2020-01-05T10:00:00Z',
      'Sun, 05 Jan 2020 10:00:00 GMT': '2020-01-05T10:00:00Z',
      '1578218400': '2020-01-05T10:00:00Z',
    },
  ],
  ['reads a clock before its date', LOCAL, { '10:00 25.01.2020': '2020-01-25T10:00:00' }],
  ['keeps the zeros of a fraction', LOCAL, { '2020-01-05T10:00:00.250': '2020-01-05T10:00:00.250' }],
  ['invents no time', LOCAL, { '2020-01-05': '2020-01-05', '2009': null }],
  [
    'never shifts an offset',
    ZULU,
    {
      '2020-01-05 10:00:00 +0530': '2020-01-05T10:00:00+05:30',
      '2020-01-05 10:00:00 UTC': '2020-01-05T10:00:00Z',
      '2020-01-05 10:00:00': '2020-01-05 10:00:00',
    },
  ],
  [
    'never drops one of several offsets',
    LOCAL,
    {
      '2020-01-05T10:00:00Z': '2020-01-05T10:00:00Z',
      '2020-01-05T10:00:00+01:00': '2020-01-05T10:00:00+01:00',
    },
  ],
  ['only suggests adding the column’s zone', ZULU, { '2020-01-05 10:00:00': '2020-01-05T10:00:00Z ?' }],
  ['only suggests dropping the one zone', LOCAL, { '2020-01-05T10:00:00Z': '2020-01-05T10:00:00 ?' }],
  [
    'writes a Z for a label',
    '',
    { '6/20/2017 10:43:57 PM': '2017-06-20T22:43:57Z', '7/9/2016 5:00:07 AM': '2016-07-09T05:00:07Z' },
    { labels: { '6/20/2017 10:43:57 PM': '2017-06-20T22:43:57Z' } },
  ],
  [
    'pads fractions where the column does',
    '2020-10-25 01:18:43.120 | 2018-06-12 20:53:08.000',
    { '2020-01-05T10:00:00': '2020-01-05 10:00:00.000' },
  ],
]);

test('is inferred though many rows give only a year', async () => {
  const format = await openColumn([...LOCAL.split(' | '), '6/20/2017 10:43:57 PM', '2009']);
  expect(format).toMatchObject({ type: 'timestamp', coverage: 0.75 });
});

test('measures in days since 1970', async () => {
  const format = await openColumn(LOCAL.split(' | '));
  expect([format.scale, format.measure('2 Jan 1970 18:00')]).toEqual(['date', 1.75]);
});
