import { tableFromRows } from '@emend/table';
import { expect, it } from 'vitest';
import { createPool, schedulerFor } from './pool';

const table = tableFromRows(['A'], [['x'], ['y'], ['x']]);

it('keeps a small table on the calling thread', () => expect(schedulerFor(table).threads).toBe(1));

it('uses the threads asked for, returns results in shared memory, and outlives a failed task', async () => {
  const pool = schedulerFor(table, 2);
  try {
    expect(pool.threads).toBe(2);
    await expect(pool.run('profileColumn', table, { column: 9 })).rejects.toThrow();
    const { counts } = await pool.run('profileColumn', table, { column: 0 });
    expect([...counts]).toEqual([2, 1]);
    expect(counts.buffer).toBeInstanceOf(SharedArrayBuffer);
  } finally {
    await pool.close();
  }
});

it.each([0, 1.5, Number.NaN])('refuses %f threads', (threads) => {
  expect(() => createPool({ threads })).toThrow('whole number from 1 up');
});
