import { z } from 'zod';

export const EVENT_FORMAT = 1;

const count = z.int().nonnegative();
const id = z.string();

/** What each kind of event records: ids, counts and codes. No cell and no column's name, as webhooks are sent all of it. */
export const FACTS = {
  'table.changed': z.object({ version: count, change: z.string() }),
  'table.loaded': z.object({ version: count }),
  'cells.reported': z.object({ version: count }),
  'release.published': z.object({ releaseId: id }),
  'run.failed': z.object({ runId: id.optional() }),
  /** The source could not be read, had no rows, or differs too much from the last load. */
  'load.held': z.object({ reason: z.enum(['down', 'empty', 'changed']) }),
  'writeback.done': z.object({
    writeBackId: id,
    writtenCount: count,
    conflictCount: count,
    isRevert: z.boolean().optional(),
  }),
  'writeback.failed': z.object({ writeBackId: id }),

  // Each of these is for one person, or one webhook.
  'report.settled': z.object({ versions: z.array(count) }),
  'refresh.done': z.object({ added: count, changed: count, removed: count }),
  'tasks.given': z.object({ taskIds: z.array(count) }),
  'password.link': z.object({
    sealedLink: z.string(),
    reason: z.enum(['invited', 'reset', 'forgotten']),
    expiresAt: z.number(),
  }),
  'mail.tested': z.object({}),
  'webhook.tested': z.object({}),
};

export type EventKind = keyof typeof FACTS;
export type Facts<Kind extends EventKind> = z.infer<(typeof FACTS)[Kind]>;
