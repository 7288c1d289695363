import { expect, test } from 'vitest';
import { testColumns } from '../testing/column-cases';
import { openColumn } from '../testing/open-column';

testColumns('quantity', [
  ['leaves units that go by size', '250 g | 500 g | 750 g | 900 g | 1 kg | 2.5 kg', { '400g': '400 g' }],
  [
    'converts units that go by size for a label',
    '250 g | 500 g | 750 g',
    { '1 kg': '1000 g', '2.5 kg': '2500 g' },
    { labels: { '1 kg': '1000 g' } },
  ],
  [
    'tells two units apart among bare numbers',
    '151 | 182 | 165 | 174',
    {
      '1.71': '171',
      '1.6': '160',
      '1.80': '180',
      '1.55': '155',
      '1.68': '168',
      '1m63': '163',
      '1.77 m': '177',
      '1.59 m': '159',
    },
  ],
  [
    'finds the bare unit from sizes',
    '4750 | 450 | 1800 | 6000',
    { '5.85 kg': '5850', '4,625 kg': '4625', '450gr': '450', '1 KG': '1000' },
  ],
  [
    'finds a unit that no value names',
    '127 | 182 | 165 | 174',
    { '1.27 m': '127', '1,8 m': '180', '1.7m': '170' },
  ],
  ['takes a hint from the header', '4.5 | 12 | 0.75 | 30', { '2500 g': '2.5' }, { header: 'Weight (kg)' }],
  [
    'believes sizes before the header',
    '4750 | 450 | 1800 | 6000',
    { '5.85 kg': '5850', '2 kg': '2000', '0.9 kg': '900', '3.1 kg': '3100' },
    { header: 'kg' },
  ],
  [
    'converts into a named unit',
    '1.27 m | 1.80 m | 1.65 m',
    { '172 cm': '1.72 m', '1.7': '1.70 m', '1,5 metres': '1.50 m', '5 kg': '5 kg', '1.6 m tall': null },
  ],
  [
    'reads temperatures',
    '-12 | 0 | 8 | 21',
    { '−3': '-3', '-20C': '-20', '-9°': '-9', '18 °C': '18', '41 °F': '5', '32°F': '0' },
  ],
  [
    'reads feet and inches',
    '71 in | 64 in | 68 in',
    { '5\'11"': '71 in', '5 ft 4 in': '64 in', '6 ft': '72 in', '5\'13"': null },
  ],
  ['writes feet and inches', '5\'11" | 6\'0" | 5\'4"', { '70 in': '5\'10"', '5 ft 2 in': '5\'2"' }],
  ['only suggests what it had to round', '72.5 kg | 80.0 kg | 64.2 kg', { '159.8 lb': '72.5 kg ?' }],
  [
    'rounds once a label has',
    '72.5 kg | 80.0 kg | 64.2 kg',
    { '159.8 lb': '72.5 kg', '150 lb': '68.0 kg' },
    { labels: { '159.8 lb': '72.5 kg' } },
  ],
  [
    'takes ounces among liquids for fluid ones',
    '12 fl oz | 16 fl oz',
    { '24 oz': '24 fl oz', '1 pint': '16 fl oz' },
  ],
  [
    'takes any constant word for a unit',
    '37 patients | 0 patients | 619 patients',
    { '25': '25 patients', '1 patient': '1 patient', '8 Patients': '8 patients', '27 paxienxs': null },
  ],
  ['leaves a column of many dimensions', '5 kg | 2 l | 30 cm | 500g | 1.5 L', { '9': '9' }],
  [
    'drops the unit for a label',
    '',
    { '12.0 oz.': '12', '16.0 ounce': '16', '19.2 OZ.': '19.2', '12.0 oz': '12' },
    { labels: { '12.0 oz.': '12' } },
  ],
  ['changes the unit for a label', '', { '1500 g': '1.5', '250 g': '0.25' }, { labels: { '1500 g': '1.5' } }],
]);

test('measures in the unit of most rows', async () => {
  const format = await openColumn(['450 g', '900 g', '1200 g', '2 kg']);
  expect(['450 g', '2 kg', '3 m', 'heavy'].map((text) => format.measure(text))).toEqual([
    450,
    2000,
    NaN,
    NaN,
  ]);
});
