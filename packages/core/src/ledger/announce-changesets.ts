import type { ChangesetKind } from '../generated/client';
import { type Announcement, announce } from '../platform/events/announce';
import type { Transaction } from '../platform/services/database';

type Appended = { tableId: string; version: number; kind: ChangesetKind };

function eventsOf({ tableId, version, kind }: Appended): Announcement[] {
  const events: Announcement[] = [{ kind: 'table.changed', tableId, facts: { version, change: kind } }];
  if (kind === 'import') events.push({ kind: 'table.loaded', tableId, facts: { version } });
  if (kind === 'report') events.push({ kind: 'cells.reported', tableId, facts: { version } });
  return events;
}

/** One insert for the transaction. Workers find out later whether anyone is to be told. */
export const announceChangesets = ({ tx, appended }: { tx: Transaction; appended: readonly Appended[] }) =>
  announce(tx, ...appended.flatMap(eventsOf));
