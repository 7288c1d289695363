import { setTimeout } from 'node:timers/promises';
import type { Tick } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { judgeExtract, loadExtract, startReading } from './fetch-stages';
import { nextTime } from './next-time';
import { actAsOwner } from './owner';
import { publishLoad, sendOn } from './publish-stages';
import { settingsSchema } from './settings';
import {
  type Change,
  lockSchedule,
  moveTick,
  type Stage,
  startTick,
  type TickState,
  UNDER_WAY,
} from './ticks';

const STAGES: Partial<Record<TickState, Stage>> = {
  due: startReading,
  reading: judgeExtract,
  loading: loadExtract,
  waiting: publishLoad,
  sending: sendOn,
};

/** However many times were missed, one tick makes up for them. */
const tickIfDue = ({ db }: Services, tableId: string, now: Date) =>
  db.$transaction(async (tx) => {
    const schedule = await lockSchedule(tx, tableId);
    if (!schedule?.nextAt || schedule.nextAt > now) return;
    const nextAt = nextTime(settingsSchema.parse(schedule.settings), now, schedule.nextAt);
    await tx.schedule.update({ where: { tableId }, data: { nextAt } });
    await startTick(tx, tableId, now, false);
  });

/** A conflict passes, so the stage is tried again. */
function afterRefusal(error: unknown): Change {
  if (!(error instanceof Refusal)) throw error;
  const isPassing = error.code === 'conflict' || error.code === 'tooMany';
  return { note: error.message, ...(!isPassing && { state: 'failed', isRefused: true }) };
}

/** While a schedule is paused, only a load that has begun goes on, and what somebody asked for. */
const MAY_MOVE = {
  state: { in: UNDER_WAY },
  schedule: { stopReason: null },
  OR: [
    { isByHand: true },
    { state: { in: ['reading', 'loading'] } },
    { schedule: { nextAt: { not: null } } },
  ],
};

/** True if it has come to another stage. */
async function advanceTick(services: Services, { id, tableId }: Tick): Promise<boolean> {
  const tick = await services.db.tick.findFirst({ where: { id, ...MAY_MOVE }, include: { schedule: true } });
  const owner = tick && (await actAsOwner(services, tableId));
  if (!owner) return false;
  const settings = settingsSchema.parse(tick.schedule.settings);
  const change = await STAGES[tick.state as TickState]?.({ ...owner, settings, tick }).catch(afterRefusal);
  if (!change) return false;
  const isMoved = await services.db.$transaction((tx) => moveTick(tx, tick, change, owner.context.actor.id));
  return isMoved && change.state !== undefined;
}

/** The lease only spares other workers the same work. If it runs out, they do no harm. */
async function advanceSchedule(services: Services, tableId: string, now: Date): Promise<void> {
  const { db, timing } = services;
  const leaseUntil = new Date(Date.now() + timing.leaseMs);
  const isFree = { OR: [{ leaseUntil: null }, { leaseUntil: { lt: new Date() } }] };
  if ((await db.schedule.updateMany({ where: { tableId, ...isFree }, data: { leaseUntil } })).count === 0)
    return;
  try {
    if (!(await actAsOwner(services, tableId))) return;
    await tickIfDue(services, tableId, now);
    for (const tick of await db.tick.findMany({ where: { tableId, ...MAY_MOVE }, orderBy: { id: 'asc' } }))
      while (await advanceTick(services, tick));
  } finally {
    await db.schedule.updateMany({ where: { tableId, leaseUntil }, data: { leaseUntil: null } });
  }
}

/** Starts the ticks that are due, and takes each as far as it can go without waiting. */
export async function advanceSchedules(services: Services, now = new Date()): Promise<void> {
  const busy = await services.db.schedule.findMany({
    where: { OR: [{ nextAt: { lte: now } }, { ticks: { some: MAY_MOVE } }] },
  });
  for (const { tableId } of busy) {
    await advanceSchedule(services, tableId, now).catch((error) =>
      services.log.warn({ err: error, tableId }, 'A schedule could not go on, and will be tried again'),
    );
  }
}

/** Apart from the sweep, which a large release would hold up. */
export async function keepSchedules(services: Services, signal: AbortSignal, everyMs: number): Promise<void> {
  while (!signal.aborted) {
    await advanceSchedules(services).catch((error) =>
      services.log.warn({ err: error }, 'Schedules could not be read'),
    );
    // Rejects only to end the wait at shutdown.
    await setTimeout(everyMs, undefined, { signal }).catch(() => {});
  }
}
