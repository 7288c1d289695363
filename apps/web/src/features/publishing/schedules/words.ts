import type { Output } from '@/server/calls';
import type { BadgeTone } from '@/ui/badge';

export type Plan = Output<'getSchedule'>;
export type Settings = NonNullable<Plan['schedule']>['settings'];
export type Tick = Output<'listTicks'>['past'][number];

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export function describeTimes({ every, time, weekday, day, timeZone }: Settings): string {
  const when = {
    hour: `Every hour at ${time.slice(2)}`,
    day: `Every day at ${time}`,
    week: `Every ${WEEKDAYS[weekday - 1]} at ${time}`,
    month: `On ${day === 'last' ? 'the last day' : `day ${day}`} of each month at ${time}`,
  }[every];
  return `${when} (${timeZone})`;
}

export const STATES: Record<Tick['state'], readonly [string, BadgeTone]> = {
  due: ['Starting', 'accent'],
  reading: ['Reading', 'accent'],
  loading: ['Loading', 'accent'],
  waiting: ['Loaded, not yet published', 'accent'],
  sending: ['Sending', 'accent'],
  held: ['Held', 'warn'],
  unchanged: ['Unchanged', 'plain'],
  done: ['Loaded', 'good'],
  overtaken: ['Overtaken', 'plain'],
  dropped: ['Dropped', 'plain'],
  failed: ['Failed', 'bad'],
};
