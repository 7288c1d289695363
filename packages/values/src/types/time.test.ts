import { testColumns } from '../testing/column-cases';

testColumns('time', [
  [
    'reads every clock',
    '15:00 | 09:05 | 23:45',
    {
      '5:30 PM': '17:30',
      '3pm': '15:00',
      '12:10 a.m.': '00:10',
      '12 PM': '12:00',
      '15h30': '15:30',
      '15.30': '15:30',
      '15:30 Uhr': '15:30',
      'kl. 8.15': '08:15',
      '9:05': '09:05',
      '1530': '15:30',
      午後3時5分: '15:05',
      noon: '12:00',
      '10:00:00': '10:00',
    },
  ],
  ['reads fractions of a day', '15:00 | 09:05', { '0.625': '15:00', '0.6458': '15:30', '0.25': '06:00' }],
  [
    'reads no time that is none',
    '15:00 | 09:05',
    { '25:00': null, '13:00 am': null, '10:61': null, '5': null, '10:00 or later': null },
    { type: 'time' },
  ],
  ['keeps seconds that the style lacks', '15:00 | 09:05', { '10:00:30': '10:00:30' }],
  [
    'writes a 12-hour clock',
    '3:00 p.m. | 10:45 a.m.',
    { '17:30': '5:30 p.m.', '00:05': '12:05 a.m.', '9AM': '9:00 a.m.', '9:15': '9:15 a.m.' },
  ],
  ['doubts a time that could be in either half', '3:00 PM | 10:45 AM', { '5:30': '5:30 AM ?' }],
  [
    'leaves out whole hours’ minutes where the column does',
    '3pm | 10:45am | 9am',
    { '17:00': '5pm', '17:30': '5:30pm' },
  ],
  ['writes French', '15h30 | 9h | 8h05', { '17:00': '17h', '7:45 am': '7h45' }],
  ['writes dots', '15.30 | 09.05 | 23.45', { '17:00': '17.00', '0.25': '00.25' }],
]);
