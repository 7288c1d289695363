import { testColumns } from '../testing/column-cases';

testColumns('money', [
  [
    'reads signs and codes on either side',
    '£25.00 | £1,500.00 | £37.50',
    {
      '40': '£40.00',
      'GBP 120': '£120.00',
      '40.00 GBP': '£40.00',
      '£ 37.5': '£37.50',
      '£1.5k': '£1,500.00',
      '-4 GBP': '-£4.00',
      '£.50': '£0.50',
    },
  ],
  [
    'never converts or drops another currency',
    '£25.00 | £1,500.00',
    { '€12': '€12', '30 USD': '30 USD', '£5 USD': null },
  ],
  [
    'drops the one currency of a bare column',
    '20,98 | 3586,21 | 139,00',
    { '€7417.31': '7417,31', 'EUR 3.605,63': '3605,63', '12 Euro': '12,00' },
  ],
  ['believes the header before a stray currency', '20.98 | 35.00', { $12: '$12' }, { header: 'price_eur' }],
  ['leaves a column of many currencies', '$12.00 | €5 | £7.50 | 30 USD | EUR 4.00', { '9': '9' }],
  [
    'knows francs',
    "CHF 12.50 | CHF 1'200.00",
    { 'Fr. 30.–': 'CHF 30.00', 'Fr. 4.5': 'CHF 4.50', '1’350.00 CHF': "CHF 1'350.00" },
  ],
  [
    'knows crowns',
    '12,50 kr | 1 200,00 kr',
    { 'SEK 30': '30,00 kr', '45:-': '45,00 kr', 'kr 1.350,00': '1 350,00 kr' },
  ],
  [
    'knows rupees',
    '₹950 | ₹12,500 | ₹3,40,000',
    { 'Rs. 1200/-': '₹1,200', 'INR 2.5 lakh': '₹2,50,000', 'Rs.500': '₹500' },
  ],
  [
    'knows yen',
    '¥980 | ¥12,500',
    {
      '1200円': '¥1,200',
      '1.5万円': '¥15,000',
      'JPY 300': '¥300',
      '6万400円': '¥60,400',
      '￥４５０': '¥450',
    },
  ],
  [
    'knows reais',
    'R$ 12,50 | R$ 1.200,00',
    { R$30: 'R$ 30,00', 'BRL 1350.5': 'R$ 1.350,50', '2 mil': 'R$ 2.000,00' },
  ],
  [
    'reads "m" as millions',
    '$950,000 | $2,500,000',
    { '$1.2m': '$1,200,000', 'US$ 3 million': '$3,000,000', '$800,000 USD': '$800,000' },
  ],
  ['doubts that other dollars are the column’s', '$12.00 | $30.50', { 'CAD 5': '$5.00 ?' }],
  [
    'drops the sign for a label',
    '',
    { '£2040.00': '2040', '£12.50': '12.5', '£7.25': '7.25' },
    { labels: { '£2040.00': '2040' } },
  ],
]);
