import { z } from 'zod';
import { cutAt, pagedBy } from '../../platform/requests/page';
import { defineUseCase, field } from '../../platform/use-case';
import { readGranted } from '../../tables/connections/list-granted';
import { showComparison } from '../../tables/reload/show-comparison';
import { readRepeatableJobs } from '../../work/reload/load-jobs';
import { authoriseSchedule } from './authorise-schedule';
import { settingsSchema } from './settings';
import { type TickState, UNDER_WAY } from './ticks';

/** A table's schedule, and what its form can choose from. */
export const getSchedule = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { db } = context;
  const { datasetId } = await authoriseSchedule(context, tableId);
  const schedule = await db.schedule.findUnique({ where: { tableId }, include: { owner: true } });
  return {
    /** The connection that the table is read through. */
    sourceId: (await db.tableSource.findUnique({ where: { tableId } }))?.connectionId ?? null,
    jobs: (await readRepeatableJobs(db, tableId)).map(({ id, name }) => ({ id, name })),
    connections: await readGranted(context, { datasetId, canWrite: true }),
    schedule: schedule && {
      settings: settingsSchema.parse(schedule.settings),
      owner: schedule.owner.name,
      /** Null while it is paused or stopped. */
      nextAt: schedule.nextAt?.toISOString() ?? null,
      stopReason: schedule.stopReason,
    },
  };
});

/** Those that are held or under way, and then the rest, newest first. */
export const listTicks = defineUseCase(
  z.object({ tableId: field.id, ...pagedBy(field.index) }),
  async (context, { tableId, after, limit }) => {
    const { db } = context;
    const table = await authoriseSchedule(context, tableId);
    const states = [...UNDER_WAY, 'held' as const];
    const query = { orderBy: { id: 'desc' }, include: { release: { select: { name: true } } } } as const;
    const ended = { tableId, state: { notIn: states } };
    const lists = await Promise.all([
      db.tick.findMany({ ...query, where: { tableId, state: { in: states } } }),
      db.tick.findMany({ ...query, where: { ...ended, id: { lt: after?.[0] } }, take: limit + 1 }),
    ]);
    const describe = async ({
      id,
      at,
      state,
      isByHand,
      note,
      version,
      release,
      comparison,
    }: (typeof lists)[0][0]) => ({
      ...{ id, isByHand, note, version },
      state: state as TickState,
      at: at.toISOString(),
      release: release?.name ?? null,
      comparison: await showComparison(db, comparison, table),
    });
    const { items, next } = cutAt(lists[1], limit, ({ id }): [number] => [id]);
    const [open, past] = await Promise.all(
      [lists[0], items].map((ticks) => Promise.all(ticks.map(describe))),
    );
    return { open, past, next, total: await db.tick.count({ where: ended }) };
  },
);
