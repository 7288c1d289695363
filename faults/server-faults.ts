import assert from 'node:assert/strict';
import { Redis } from 'ioredis';
import { connectServices } from '../packages/core/src/connect';
import { closeServices } from '../packages/core/src/platform/services/services';
import type { Cluster, QueueKind } from './cluster';
import { during, type Fault } from './fault';
import { until } from './until';

/** The workers are frozen until the fault is over, so that the import's message is sure to be lost. */
const loseMessages = (name: string, lose: (cluster: Cluster, redis: Redis) => Promise<unknown>): Fault => ({
  name,
  queue: 'Redis',
  async strike({ cluster, work }) {
    const redis = new Redis(cluster.redisUrl, { retryStrategy: () => 20, maxRetriesPerRequest: null });
    redis.on('error', () => {});
    const waiting = () => redis.llen('emend:import:wait');
    const { workers } = cluster;
    for (const worker of workers) worker.freeze();
    return during(work.importTable(), async () => {
      await until('a message is waiting', waiting);
      await lose(cluster, redis);
      assert.equal(await waiting(), 0, 'The message was lost');
      for (const worker of workers) worker.thaw();
      return 'lost the message of a waiting import';
    }).finally(() => redis.disconnect());
  },
});

const restartPostgres = (name: string, mode: 'fast' | 'immediate', queue?: QueueKind): Fault => ({
  name,
  queue,
  async strike({ cluster, work }) {
    const { probe } = cluster;
    const gates = [await probe.close('writing columns'), await probe.close('writing edit')];
    return during(Promise.all([work.importTable(), work.edit()]), async () => {
      const [worker, web] = await Promise.all(gates.map((gate) => gate.caught()));
      const victim = await probe.atWork('import', worker.process);
      await cluster.restartPostgres(mode);
      for (const gate of gates) await gate.open();
      await probe.takenOver(victim);
      const mark = await probe.mark();
      for (const { name } of cluster.workers) await probe.heardFrom(name, mark);
      return `stopped it with ${worker.process} half-way through an import and ${web.process} through an edit`;
    });
  },
});

/** The first claim is held just before its commit, so that the second finds the run still queued. */
const deliverTwice: Fault = {
  name: 'deliver-twice',
  async strike({ cluster, work }) {
    const { probe, databaseUrl, redisUrl } = cluster;

    const services = connectServices({
      databaseUrl,
      redisUrl: cluster.queue === 'Redis' ? redisUrl : undefined,
    });
    const gate = await probe.close('claiming import');
    const queued = `SELECT id, kind FROM "Run" WHERE kind = 'import' AND state = 'queued'`;
    return during(work.importTable(), async () => {
      const { backend } = await gate.caught();
      const run = await probe.first<{ id: string; kind: 'import' }>('the run is queued', queued);
      services.queue.wake(run);
      const rival = await probe.first<{ process: string }>(
        'a second delivery tries to claim the run',
        `SELECT application_name AS process FROM pg_stat_activity
         WHERE application_name LIKE 'worker%' AND $1 = ANY (pg_blocking_pids(pid))`,
        backend,
      );
      await gate.open();
      return `${rival.process} waited to claim an import that was being claimed`;
    }).finally(() => closeServices(services));
  },
};

export const SERVER_FAULTS: Fault[] = [
  loseMessages('empty-redis', (_, redis) => redis.flushall()),
  loseMessages('restart-redis', (cluster) => cluster.kill('redis').then(() => cluster.refill())),
  restartPostgres('restart-postgres', 'fast', 'Postgres'),
  restartPostgres('crash-postgres', 'immediate'),
  deliverTwice,
];
