import { expect, test } from 'vitest';
import { nextTime } from './next-time';
import { settingsSchema } from './settings';

const clock = (every: string, time: string, more = {}) =>
  settingsSchema.parse({ every, time, timeZone: 'America/New_York', ...more });

test.each([
  [
    'a skipped time comes an hour later',
    clock('day', '02:30'),
    '03-13T08:00',
    ['03-14T07:30', '03-15T06:30'],
  ],
  ['a repeated time comes once', clock('day', '01:30'), '11-06T08:00', ['11-07T05:30', '11-08T06:30']],
  [
    'hours go on evenly',
    clock('hour', '09:45'),
    '11-07T05:00',
    ['11-07T05:45', '11-07T06:45', '11-07T07:45'],
  ],
  ['half-hour zones', clock('hour', '00:00', { timeZone: 'Asia/Kolkata' }), '01-01T00:00', ['01-01T00:30']],
  ['Sundays', clock('week', '06:00', { weekday: 7 }), '03-06T00:00', ['03-07T11:00', '03-14T10:00']],
  ['last days', clock('month', '06:00', { day: 'last' }), '02-01T00:00', ['02-28T11:00', '03-31T10:00']],
])('%s, even for a worker that is late', (_, settings, from, expected) => {
  const at = (time: string) => new Date(`2027-${time}Z`);
  let time = nextTime(settings, at(from));
  for (const next of expected) {
    expect(time).toEqual(at(next));
    time = nextTime(settings, new Date(time.getTime() + 40 * 60_000), time);
  }
});

test.each([{ timeZone: 'Mars/Olympus' }, { time: '24:00' }, { day: 31 }])('%j is refused', (wrong) => {
  expect(() => clock('month', '06:00', wrong)).toThrow();
});
