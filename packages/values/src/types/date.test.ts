import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inferType } from '../infer-type';
import { testColumns } from '../testing/column-cases';
import { openColumn, sampleOfTexts } from '../testing/open-column';

const BRITISH = '22/08/2024 | 05/06/2019 | 31/01/2015 | 09/11/2021';
const ISO = '2024-08-22 | 2019-06-05 | 2015-01-31';

testColumns('date', [
  [
    'leaves the zeros that many rows have for no date',
    '0 | 0 | 0 | 01-Jan-1942 | 17-Mar-1991',
    { '1996-04-23': '23-Apr-1996', '0000-00-00': '0000-00-00', '7': null },
  ],
  [
    'cannot read a rare zero',
    BRITISH,
    { '2016-12-27': '27/12/2016', '3.2.2015': '03/02/2015', soon: null, '0': null },
  ],
  [
    'reads numbers in any order',
    BRITISH,
    {
      '2016-12-27': '27/12/2016',
      '3.2.2015': '03/02/2015',
      '20/6/19': '20/06/2019',
      '5/6/19': '05/06/2019',
      '20240131': '31/01/2024',
      '2024年1月31日': '31/01/2024',
      令和元年5月1日: '01/05/2019',
      '2020-01-05 00:00:00': '05/01/2020',
    },
  ],
  [
    'reads Nordic hands',
    ISO,
    {
      '27/5 2017': '2017-05-27',
      '27/5-17': '2017-05-27',
      '190605': '2019-06-05',
      '240531': '2024-05-31',
      '550101': null,
    },
  ],
  [
    'reads English',
    ISO,
    {
      'Aug 22 2020': '2020-08-22',
      '26th February 2023': '2023-02-26',
      'Sept. 1st, 2017': '2017-09-01',
      '04-JAN-19': '2019-01-04',
      'Monday, 3 June 2024': '2024-06-03',
      '3rd of May 2020': '2020-05-03',
      '05Mar2020': '2020-03-05',
    },
  ],
  [
    'reads other languages',
    ISO,
    {
      '3 de marzo de 2020': '2020-03-03',
      '3. März 2020': '2020-03-03',
      '1er août 2021': '2021-08-01',
      '5 févr. 2020': '2020-02-05',
      'mar. 3 mars 2020': '2020-03-03',
      '12 de out. de 2019': '2019-10-12',
      'den 4 maj 2018': '2018-05-04',
      '7. tammikuuta 2020': '2020-01-07',
      '2024年1月31日(水)': '2024-01-31',
      '03/fev/2020': '2020-02-03',
    },
  ],
  [
    'reads no day that is none',
    BRITISH,
    {
      '31/02/2020': null,
      '29/02/2023': null,
      '31/02/19': null,
      'Tuesday, 3 June 2024': null,
      '3 June 2024 or so': null,
      '2020-01-05 10:30': null,
      'June 2024': null,
      '2019': null,
    },
  ],
  [
    'reads serial numbers near its dates',
    BRITISH,
    { '44050': '07/08/2020', '43281.0': '30/06/2018', '12345': null },
  ],
  [
    'settles each shape by itself',
    BRITISH,
    { '6/20/2019': '20/06/2019', '7/25/2020': '25/07/2020', '6/5/2019': '05/06/2019' },
  ],
  [
    'doubts an order that nothing settles',
    ISO,
    { '05/06/2020': '2020-06-05 ?', '07/07/2020': '2020-07-07', '05.06.2020': '2020-06-05' },
  ],
  [
    'doubts a shape that has both orders',
    ISO,
    {
      '25/06/2020': '2020-06-25',
      '26/06/2020': '2020-06-26',
      '06/25/2020': '2020-06-25',
      '05/06/2020': '2020-06-05 ?',
    },
  ],
  [
    'lets a label settle the order',
    ISO,
    { '05/06/2020': '2020-05-06', '01/02/2021': '2021-01-02' },
    { labels: { '05/06/2020': '2020-05-06' } },
  ],
  [
    'reads a short year first where the others are',
    '2024/08/22 | 2021/06/05 | 2020/01/31',
    {
      '24/01/31': '2024/01/31',
      '22/03/05': '2022/03/05',
      '21/11/23': '2021/11/23',
      '22/3/5': '2022/03/05',
      '21/8/23': '2021/08/23',
    },
  ],
  ['takes the century from the column', '1931-04-05 | 1958-12-24 | 1920-01-22', { '25.03.28': '1928-03-25' }],
  [
    'keeps a century that two digits would lose',
    '8/25/15 | 1/13/99 | 12/2/04',
    { '2014-03-09': '3/9/14 ?', '1899-03-09': '1899-03-09' },
  ],
  [
    'writes names and ordinals',
    '1st May 2020 | 22nd August 2021 | 13th June 2019',
    { '2020-03-03': '3rd March 2020', '2020-12-11': '11th December 2020' },
  ],
  [
    'writes other languages',
    '3. März 2020 | 14. Oktober 2021 | 1. August 2019',
    { '2020-12-05': '5. Dezember 2020', 'May 7, 2020': '7. Mai 2020' },
  ],
  ['writes weekdays', 'Mon, 3 Jun 2024 | Sat, 22 Aug 2020', { '2021-01-01': 'Fri, 1 Jan 2021' }],
  [
    'takes a style from a label',
    '',
    { '8/25/2015': '2015-08-25', '1/2/2016': '2016-01-02' },
    { labels: { '8/25/2015': '2015-08-25' } },
  ],
  [
    'takes no order from one wrong day',
    BRITISH,
    { '2020-03-04': '04/03/2020' },
    { labels: { '03/04/2020': '04/03/2020', '22/08/2024': '22/08/2024' } },
  ],
]);

test.each([
  ['years', ['1999', '2004', '2015', '2020']],
  ['small numbers', ['1', '12', '31', '7']],
  ['numbers that could be serials', ['44050', '43281', '45000']],
  ['versions', ['1.2.3', '1.10.4', '2.0.1']],
])('%s are no dates', async (_, texts) => {
  expect(await inferType(sampleOfTexts(texts))).not.toBe('date');
});

test('reads and measures the dates that Intl writes', async () => {
  const format = await openColumn(['1950-01-01', '2049-12-31']);
  const locale = fc.constantFrom(
    'en-US',
    'en-GB',
    'de',
    'fr',
    'es',
    'pt',
    'it',
    'nl',
    'sv',
    'da',
    'nb',
    'fi',
    'pl',
    'ja',
  );
  const length = fc.constantFrom('full', 'long', 'medium');
  const property = fc.property(
    locale,
    length,
    fc.integer({ min: -7000, max: 29_000 }),
    (name, dateStyle, days) => {
      const date = new Date(days * 86_400_000);
      const text = date.toLocaleDateString(name, { dateStyle, timeZone: 'UTC' });
      expect([text, format.restyle(text)?.text]).toEqual([text, date.toISOString().slice(0, 10)]);
      expect(format.measure(text)).toBe(days);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 500 });
});
