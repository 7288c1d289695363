import { testColumns } from '../testing/column-cases';

testColumns('percentage', [
  [
    'turns percentages into the column’s fractions',
    '0.69 | 0.2 | 0.45 | 0.91',
    { '23 %': '0.23', '85%': '0.85', '7%': '0.07', '50 percent': '0.5', '%35': '0.35' },
  ],
  [
    'drops the sign among bare percentages',
    '69 | 20 | 45 | 91',
    { '23 %': '23', '61 pct': '61', '85%': '85' },
  ],
  [
    'tells fractions from bare percentages',
    '69% | 20% | 45% | 91% | 8%',
    { '0.42': '42%', '0.7': '70%', '0.15': '15%', '33': '33%', '57': '57%', '12 %': '12%' },
  ],
  [
    'doubts a sign among numbers of the same size',
    '0.05 | 0.066 | 0.045 | 0.09',
    { '0.05%': '0.05 ?', '0.07%': '0.07 ?' },
  ],
  [
    'learns that the sign is only to be dropped',
    '0.05 | 0.066 | 0.045 | 0.09',
    { '0.05%': '0.05', '0.052000000000000005%': '0.052' },
    { labels: { '0.05%': '0.05' } },
  ],
  [
    'doubts one value that fits no other',
    '0.69 | 0.2 | 0.45 | 0.91',
    { '23%': '0.23', '85%': '0.85', '60%': '0.6', '44%': '0.44', '0.5%': '0.005 ?' },
  ],
  [
    'makes fractions for a label',
    '',
    { '42%': '0.42', '7.5%': '0.075', '100%': '1' },
    { labels: { '42%': '0.42' } },
  ],
]);
