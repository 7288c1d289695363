import { counted } from '@emend/text/words';
import type { Prisma, Tick } from '../../generated/client';
import { announce, dailyKey } from '../../platform/events/announce';
import type { Facts } from '../../platform/events/kinds';
import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import type { SignedInContext } from '../../platform/use-case';
import { comparisonSchema } from '../../tables/reload/comparison';
import type { Settings } from './settings';

/** The stages, in order, and then the ways in which a tick stops. Only a held one can go on again. */
export type TickState =
  | 'due'
  | 'reading'
  | 'loading'
  | 'waiting'
  | 'sending'
  | 'held'
  | 'unchanged'
  | 'done'
  | 'overtaken'
  | 'dropped'
  | 'failed';

/** A schedule has at most one such tick. */
const FETCHING: TickState[] = ['due', 'reading', 'loading'];
/** Workers move these on. */
export const UNDER_WAY: TickState[] = [...FETCHING, 'waiting', 'sending'];

type HoldReason = Facts<'load.held'>['reason'];

export type Change = Prisma.TickUncheckedUpdateManyInput & {
  readonly state?: TickState;
  readonly note?: string | null;
  readonly heldFor?: HoldReason;
  /** It failed outside any run, so nothing else tells the owner. */
  readonly isRefused?: boolean;
};

/** What a stage works from. The context is the owner's. */
export interface Turn {
  readonly context: SignedInContext;
  readonly table: TableHead;
  readonly settings: Settings;
  readonly tick: Tick;
}

/** Does what comes next, and says what becomes of the tick. It may be repeated after a crash, so doing it twice is harmless. */
export type Stage = (turn: Turn) => Promise<Change | undefined>;

export const schedulePath = (tableId: string) => `/tables/${tableId}/loads/schedule`;

/** Whoever starts a tick, or changes its schedule, takes turns by this. */
export async function lockSchedule(tx: Transaction, tableId: string) {
  await tx.$executeRaw`SELECT FROM "Schedule" WHERE "tableId" = ${tableId}::uuid FOR NO KEY UPDATE`;
  return tx.schedule.findUnique({ where: { tableId } });
}

/** Under the schedule's lock. A tick that is fetching already serves for this one too. */
export async function startTick(
  tx: Transaction,
  tableId: string,
  at: Date,
  isByHand: boolean,
): Promise<void> {
  const fetching = await tx.tick.findFirst({ where: { tableId, state: { in: FETCHING } } });
  if (!fetching) await tx.tick.create({ data: { tableId, at, isByHand } });
  else if (isByHand) await tx.tick.update({ where: { id: fetching.id }, data: { isByHand } });
  await tx.tick.updateMany({ where: { tableId, state: 'held' }, data: { state: 'overtaken' } });
}

/** Once a day at most, or an hourly schedule would fill its owner's mailbox. */
function announceRefresh(tx: Transaction, { tableId, at, comparison }: Tick, ownerId: string) {
  const { rows, recipe } = comparisonSchema.parse(comparison);
  return announce(tx, {
    kind: 'refresh.done',
    tableId,
    ownerId,
    facts: { added: rows.added, changed: rows.changed, removed: rows.removed },
    detail: `The recipe fixed ${counted(recipe.fixedCount, 'cell')}.`,
    onceKey: dailyKey(`refresh/${tableId}`, at),
  });
}

/** False if somebody else has moved it first. The owner hears of trouble once, and not at each tick that meets it again. */
export async function moveTick(
  tx: Transaction,
  tick: Tick,
  { isRefused, ...change }: Change,
  ownerId: string,
): Promise<boolean> {
  const { id, tableId, state, runId } = tick;
  if ((await tx.tick.updateMany({ where: { id, state, runId }, data: change })).count === 0) return false;
  const told = { tableId, ownerId, detail: change.note ?? undefined, path: schedulePath(tableId) };
  // Or an hourly schedule would keep a day's copies of its table.
  if (change.state === 'unchanged' && runId)
    await tx.upload.deleteMany({ where: { runs: { some: { id: runId } }, imports: { none: {} } } });
  if (isRefused) {
    const onceKey = dailyKey(`tick/${tableId}/${state}`);
    await announce(tx, { ...told, kind: 'run.failed', facts: {}, onceKey });
  }
  if (change.version && !tick.isByHand) await announceRefresh(tx, tick, ownerId);
  if (change.heldFor) {
    const last = await tx.tick.findFirst({ where: { tableId, id: { lt: id } }, orderBy: { id: 'desc' } });
    const isKnown = last?.state === 'overtaken' && last.heldFor === change.heldFor && last.version === null;
    if (!isKnown) await announce(tx, { ...told, kind: 'load.held', facts: { reason: change.heldFor } });
  }
  return true;
}
