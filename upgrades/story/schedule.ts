import { useCases } from '@emend/core';
import { advanceSchedules } from '@emend/core/worker';
import { vi } from 'vitest';
import { settle } from '../installation';

/** One run loads and publishes. The schedule is then paused, as its source is gone by the time of an upgrade. */
export async function runOnSchedule(ada, tableId, sql) {
  await useCases.saveSchedule(ada, { tableId, every: 'week', time: '06:00', timeZone: 'UTC', publish: {} });
  await useCases.pauseSchedule(ada, { tableId, isPaused: true });
  await sql(`INSERT INTO vans VALUES (3, 'D2')`);
  await useCases.runSchedule(ada, { tableId });
  const isDone = () => advanceSchedules(ada).then(() => ada.db.tick.count({ where: { state: 'done' } }));
  await vi.waitUntil(isDone, { interval: 200, timeout: 100_000 });
  await settle(ada);
}
