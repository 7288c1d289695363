import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase, field } from '../../platform/use-case';
import { findGranted } from '../../tables/connections/reach';
import { readRepeatableJobs } from '../../work/reload/load-jobs';
import { authoriseSchedule } from './authorise-schedule';
import { nextTime } from './next-time';
import { settingsSchema } from './settings';
import { lockSchedule, startTick } from './ticks';

const place = { tableId: field.id };

async function lockExisting(tx: Transaction, tableId: string) {
  const schedule = await lockSchedule(tx, tableId);
  if (!schedule) throw new Refusal('notFound', 'This table has no schedule.');
  return schedule;
}

async function findSource(db: Transaction, tableId: string) {
  const source = await db.tableSource.findUnique({ where: { tableId } });
  if (!source) throw new Refusal('conflict', 'Only a table that has a source can have a schedule.');
  return source;
}

/** Whoever saves it is its owner from then on. One that is paused or stopped stays so. */
export const saveSchedule = defineUseCase(
  settingsSchema.extend(place),
  async (context, { tableId, ...settings }) => {
    const { db, actor } = context;
    const { datasetId } = await authoriseSchedule(context, tableId);
    const source = await findSource(db, tableId);
    const { jobId } = settings;
    if (jobId && !(await readRepeatableJobs(db, tableId)).some(({ id }) => id === jobId))
      throw new Refusal('invalid', 'This table has no such job that can run again.', {}, 'jobId');
    const to = settings.publish?.sendTo;
    if (to)
      await findGranted(
        context,
        datasetId,
        to.kind === 'source' ? source.connectionId : to.connectionId,
        'write',
      );
    await db.$transaction(async (tx) => {
      const earlier = await lockSchedule(tx, tableId);
      const nextAt = earlier && !earlier.nextAt ? null : nextTime(settings, new Date());
      const data = { settings, nextAt, ownerId: actor.id };
      await tx.schedule.upsert({ where: { tableId }, create: { tableId, ...data }, update: data });
    });
  },
);

/** Whoever resumes it is its owner from then on. */
export const pauseSchedule = defineUseCase(
  z.object({ ...place, isPaused: z.boolean() }),
  async (context, { tableId, isPaused }) => {
    await authoriseSchedule(context, tableId);
    await context.db.$transaction(async (tx) => {
      const schedule = await lockExisting(tx, tableId);
      if (isPaused) {
        await tx.schedule.update({ where: { tableId }, data: { nextAt: null } });
        return;
      }
      await findSource(tx, tableId);
      const nextAt = schedule.nextAt ?? nextTime(settingsSchema.parse(schedule.settings), new Date());
      await tx.schedule.update({
        where: { tableId },
        data: { nextAt, stopReason: null, ownerId: context.actor.id },
      });
    });
  },
);

export const runSchedule = defineUseCase(z.object(place), async (context, { tableId }) => {
  await authoriseSchedule(context, tableId);
  await context.db.$transaction(async (tx) => {
    const { stopReason } = await lockExisting(tx, tableId);
    if (stopReason) throw new Refusal('conflict', 'This schedule has stopped. Resume it first.');
    await startTick(tx, tableId, new Date(), true);
  });
});

/** Its loads and releases stay. */
export const deleteSchedule = defineUseCase(z.object(place), async (context, { tableId }) => {
  await authoriseSchedule(context, tableId);
  await context.db.schedule.deleteMany({ where: { tableId } });
});

/** Lets a held load through or drops it. A load that waits for the bar can be dropped too, and gets no release. */
export const settleTick = defineUseCase(
  z.object({ ...place, tickId: field.index, choice: z.enum(['load', 'drop']) }),
  async (context, { tableId, tickId: id, choice }) => {
    const table = await authoriseSchedule(context, tableId);
    await context.db.$transaction(async (tx) => {
      await lockExisting(tx, tableId);
      const { name } = context.actor;
      if (choice === 'drop') {
        const { count } = await tx.tick.updateMany({
          where: { id, tableId, state: { in: ['held', 'waiting'] } },
          data: { state: 'dropped', note: `Dropped by ${name}.` },
        });
        if (count === 0) throw new Refusal('conflict', 'This load has moved on already.');
        return;
      }
      const tick = await tx.tick.findFirst({ where: { id, tableId, state: 'held' }, include: { run: true } });
      if (!tick) throw new Refusal('conflict', 'This load is no longer held.');
      if (tick.run?.state !== 'succeeded')
        throw new Refusal('conflict', 'There is nothing to load. Run it again.');
      if (table.loadedAt > (tick.run.version as number))
        throw new Refusal('conflict', 'The table has been loaded or reshaped since. Run it again.');
      const note = `${tick.note} Let through by ${name}.`;
      await tx.tick.update({ where: { id }, data: { state: 'loading', isByHand: true, note } });
    });
  },
);
