import type { Transaction } from '../services/database';
import { EVENT_FORMAT, type EventKind, type Facts } from './kinds';

interface Setting {
  readonly tableId?: string | null;
  /** Where it is about no one table. */
  readonly datasetId?: string | null;
  /** Who is mailed, if it is of a kind that is. */
  readonly ownerId?: string | null;
  /** A sentence on why. It may quote anything, so it goes only to an owner from whom no column is hidden. */
  readonly detail?: string;
  /** The page that says more, if that is not the table's. */
  readonly path?: string;
  /** A second event with this key is left out. */
  readonly onceKey?: string;
}

export type Announcement = { [Kind in EventKind]: { kind: Kind; facts: Facts<Kind> } & Setting }[EventKind];

/** A `onceKey` that lets one event on a subject through each day, by UTC. */
export const dailyKey = (subject: string, at = new Date()) => `${subject}/${at.toISOString().slice(0, 10)}`;

/** Records something that people or programs may be told of. Give it the transaction that causes it. */
export async function announce(tx: Transaction, ...events: Announcement[]): Promise<void> {
  if (events.length === 0) return;
  const data = events.map((event) => ({ ...event, format: EVENT_FORMAT }));
  await tx.event.createMany({ data, skipDuplicates: true });
}
