import { CronExpressionParser } from 'cron-parser';
import type { Settings } from './settings';

type Clock = Pick<Settings, 'every' | 'time' | 'weekday' | 'day' | 'timeZone'>;

function cronOf({ every, time, weekday, day }: Clock): string {
  const [hour, minute] = time.split(':').map(Number);
  return {
    hour: `${minute} * * * *`,
    day: `${minute} ${hour} * * *`,
    week: `${minute} ${hour} * * ${weekday}`,
    month: `${minute} ${hour} ${day === 'last' ? 'L' : day} * *`,
  }[every];
}

/** The first time after `now`. It counts on from the last, or a worker that is late could meet a repeated hour twice. */
export function nextTime(clock: Clock, now: Date, last = now): Date {
  const times = CronExpressionParser.parse(cronOf(clock), { currentDate: last, tz: clock.timeZone });
  for (;;) {
    const next = times.next().toDate();
    if (next > now) return next;
  }
}
