import type { Prisma } from '../../generated/client';
import { type EventKind, FACTS, type Facts } from '../../platform/events/kinds';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';

export const EVENT_SETTING = { table: { include: { dataset: true } }, dataset: true, owner: true } as const;

export type StoredEvent = Prisma.EventGetPayload<{ include: typeof EVENT_SETTING }>;

/** How one attempt went. `outcome` is shown in a log, so it never quotes the other side. */
export interface Attempt {
  readonly state: 'sent' | 'dropped' | 'failed' | 'waiting';
  readonly outcome: string;
  /** The receiver asks not to be tried again sooner. */
  readonly notBeforeMs?: number;
}

export const factsOf = <Kind extends EventKind>(kind: Kind, { facts }: StoredEvent) =>
  FACTS[kind].parse(facts) as Facts<Kind>;

export const datasetOf = ({ table, dataset }: StoredEvent) => table?.dataset ?? dataset;

export function linkTo({ publicUrl }: Services, path: string): string {
  if (!publicUrl) throw new Refusal('conflict', 'Give the workers the same EMEND_URL as the web app.');
  return new URL(path, publicUrl).href;
}
