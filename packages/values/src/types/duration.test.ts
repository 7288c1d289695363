import { testColumns } from '../testing/column-cases';

testColumns('duration', [
  [
    'compares bare numbers with clocks where no unit is named',
    '90 | 15 | 465 | 240',
    { '1:45': '105', '6:30': '390', '0:30': '30' },
  ],
  [
    'turns every form into bare minutes',
    '90 | 15 | 465 | 240',
    {
      '60 min': '60',
      '1h 45m': '105',
      '1 hr. 34 min.': '94',
      '9.75 h': '585',
      '1:45': '105',
      '2:30': '150',
      PT1H45M: '105',
      '2h05': '125',
      '1 hour and 5 minutes': '65',
      '1時間30分': '90',
      '1h 75m': null,
      P1M: null,
    },
  ],
  [
    'writes hours and minutes',
    '1h 45m | 2h | 30m | 3h 5m',
    { '90 min': '1h 30m', '0.75 h': '45m', '4h 0m': '4h', '100 s': '100 s' },
  ],
  ['keeps zeros that the column has', '1h 45m | 2h 00m | 0h 30m', { '65 min': '1h 05m', '3 h': '3h 00m' }],
  [
    'writes words in the singular',
    '2 hours 5 minutes | 1 hour 30 minutes | 45 minutes',
    { '61 min': '1 hour 1 minute' },
  ],
  ['writes ISO durations', 'PT1H45M | PT30M | PT2H', { '90 min': 'PT1H30M', '3 h': 'PT3H' }],
  [
    'takes a clock for hours and minutes',
    '1:45 | 0:30 | 5:15 | 3:00',
    { '90 min': '1:30', '2.5 h': '2:30', '4h 10m': '4:10' },
  ],
  [
    'takes a clock for minutes and seconds',
    '3:45 | 4:30 | 2:58 | 5:02',
    { '200 s': '3:20', '4m 10s': '4:10', '3.5 min': '3:30' },
  ],
  ['goes beyond a day', '26:10:00 | 01:05:30 | 00:45:00', { '90 min': '01:30:00', '1d 2h': '26:00:00' }],
]);
