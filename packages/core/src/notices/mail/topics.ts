import type { EventKind } from '../../platform/events/kinds';

export const DIGESTS = ['hourly', 'daily', 'never'] as const;
export const TOPICS = ['reports', 'failures', 'refreshes'] as const;

type Topic = (typeof TOPICS)[number];

/** The events that are mailed to their owner, unless they have muted the topic. */
export const TOPIC_OF: Record<string, Topic | undefined> = {
  'report.settled': 'reports',
  'run.failed': 'failures',
  'load.held': 'failures',
  'writeback.failed': 'failures',
  'refresh.done': 'refreshes',
} satisfies { [Kind in EventKind]?: Topic };

export const MAILED_KINDS = Object.keys(TOPIC_OF);
