import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inferType } from '../infer-type';
import { testColumns } from '../testing/column-cases';
import { openColumn, sampleOfTexts, verdictOn } from '../testing/open-column';

testColumns('number', [
  [
    'reads shorthands',
    '950 | 12000 | 2500000 | 48000',
    {
      '17k': '17000',
      '1.2M': '1200000',
      '3 million': '3000000',
      '1,5 Mio.': '1500000',
      '2.5 lakh': '250000',
      '3万': '30000',
      '1.2E+03': '1200',
      '1.1m': '1100000',
    },
  ],
  [
    'reads signs',
    '5 | -12 | 0 | 300',
    { '−3': '-3', '(45)': '-45', '45-': '-45', '+7': '7', '-0': '0', '▲８': '-8', '--4': null, '(4': null },
  ],
  [
    'reads any grouping',
    '20.5 | 1234.75 | 3 | 99000.25',
    {
      '1,234,567': '1234567',
      '1 234,5': '1234.5',
      "12'345.5": '12345.5',
      '12,34,567': '1234567',
      '1.234,5': '1234.5',
      '12,34': '12.34',
      '1,23,4': null,
    },
  ],
  [
    'takes "1,234" beside "999" for one style',
    '999 | 12 | 1,234 | 15,697',
    { '2547': '2,547', '1.200': '1,200', '1234567': '1,234,567' },
  ],
  [
    'knows German thousands',
    '200 | 950 | 1.200 | 3.350',
    { '1450.0': '1.450', '4850': '4.850', '2,500': '2.500' },
  ],
  [
    'knows German decimals',
    '20,98 | 3586,21 | 7,50',
    { '3586.2': '3586,20', '2.330,16': '2330,16', '8': '8,00 ?', '0,125': '0,125' },
  ],
  ['groups in lakhs', '950 | 12,500 | 3,40,000', { '1250000': '12,50,000', '1,250,000': '12,50,000' }],
  [
    'leaves four digits ungrouped where the column does',
    '950 | 1250 | 34 000',
    { '2 500': '2500', '56000': '56 000' },
  ],
  [
    'keeps spaces that do not break',
    '950,5 | 1\u202f250,5',
    { '2500.5': '2\u202f500,5', '3 100,5': '3\u202f100,5' },
  ],
  ['keeps accounting signs', '5.00 | (12.50) | 1,300.00', { '-7': '(7.00)' }],
  ['keeps a plus that the column has', '+5 | -12 | 0 | +30', { '7': '+7' }],
  ['pads no measurement', '18 | 18.6 | 18.65 | 17.25', { '18.60': '18.60', '19,5': '19.5' }],
  [
    'keeps the zeros of precise measurements',
    '8.38404 | 9.12345 | 7.00012',
    { '8.3840': '8.3840', '1e-05': '1e-05' },
  ],
  [
    'is exact',
    '9007199254740993 | 12345678901234567890 | 7',
    { '9,007,199,254,740,995': '9007199254740995', '0.30000000000000004': '0.30000000000000004' },
  ],
  ['leaves shorthands that are the rule', '17k | 1.2M | 950 | 48k', {}],
  [
    'reads no part of a value',
    '5 | 12 | 300',
    { '12 or so': null, 'about 5': null, '1-684': null, '007': null, '1/2': null },
    { type: 'number' },
  ],
  [
    'doubts a shorthand that is out of all proportion',
    '5 | 12 | 30',
    { '1e5': '100000 ?', '12B': '12000000000 ?' },
  ],
  ['drops zeros for a label', '', { '7.0': '7', '8.0': '8', '6.5': '6.5' }, { labels: { '7.0': '7' } }],
  [
    'drops grouping for a label',
    '',
    { '2,547': '2547', '15,697': '15697', '202': '202' },
    { labels: { '2,547': '2547' } },
  ],
  [
    'ignores labels that no style explains',
    '7.5 | 8.0 | 6.1',
    { '9': '9.0 ?' },
    { labels: { '4.4': '5', '': '3', x: '' } },
  ],
  [
    'lets a label settle the decimal mark',
    '1.5 | 20.25 | 300.75',
    { '1,234': '1.234', '5,678': '5.678' },
    { labels: { '1,234': '1.234' } },
  ],
  ['takes a style from an example', '', { '1200': '1.200,00', '3.5': '3,50' }, { example: '9.999,50' }],
]);

test.each([
  ['padded codes', ['00417', '12345', '00023', '99120']],
  [
    'codes of one length, a few of them padded',
    [...Array.from({ length: 99 }, (_, at) => `${31000 + at}`), '02000'],
  ],
  ['seats', ['12A', '12B', '14C', '3F', '7D', '9K']],
])('%s are no amounts', async (_, texts) => {
  expect(['number', 'quantity', 'duration']).not.toContain(await inferType(sampleOfTexts(texts)));
});

test('leaves marks that the sample could not show', async () => {
  const format = await openColumn(['5', '12', '300']);
  const texts = ['1,200', '1200', '2,5', '2.5'];
  expect(texts.map((text) => verdictOn(format, text))).toEqual(texts);
});

test('moves numbers between locales as Intl writes them', async () => {
  const locale = fc.constantFrom(
    'en-US',
    'de-DE',
    'fr-FR',
    'de-CH',
    'en-IN',
    'pt-BR',
    'sv-SE',
    'es-ES',
    'pl-PL',
  );
  const cents = fc.integer({ min: -1e11, max: 1e11 });
  const property = fc.asyncProperty(locale, locale, cents, async (house, other, amount) => {
    const write = (name: string, value: number) => value.toLocaleString(name, { minimumFractionDigits: 2 });
    const usual = [0.5, -12, 1234.25, 76543.21, -1234567.8].map((value) => write(house, value));
    const format = await openColumn(usual, { type: 'number' });
    expect(format.restyle(write(other, amount / 100))).toEqual({
      text: write(house, amount / 100),
      doubt: 0,
    });
    expect(format.measure(write(other, amount / 100))).toBe(amount / 100);
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});
