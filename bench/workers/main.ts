import { createHash } from 'node:crypto';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { FAN_OUT_ROWS } from '../../apps/worker/src/fan-out';
import { connectServices } from '../../packages/core/src/connect';
import { closeServices, type Services } from '../../packages/core/src/platform/services/services';
import { migrate } from '../../packages/database/src';
import { startThrowawayPostgres } from '../../packages/database/src/throwaway-postgres';
import { wholeNumber } from '../whole-number';
import { addLabelledTable } from './labelled-table';
import { buildWorker, type Started, startRedis, startWorkerProcess } from './processes';

interface Flags {
  readonly rows: number;
  readonly workers: number[];
  readonly queue: 'redis' | 'postgres';
}

type LabelledTable = Awaited<ReturnType<typeof addLabelledTable>>;

async function until(processes: readonly Started[], isDone: () => Promise<boolean>): Promise<void> {
  while (!(await isDone())) {
    for (const { check } of processes) check();
    await setTimeout(100);
  }
}

/** From the request to the published findings. The run is then deleted, so that each has the same to do. */
async function timeRun({ db, queue }: Services, table: LabelledTable, workers: readonly Started[]) {
  const start = performance.now();
  const { id } = await db.run.create({ data: { ...table, kind: 'clean' } });
  queue.wake({ id, kind: 'clean' });
  await until(workers, async () => (await db.run.count({ where: { id, finishedAt: null } })) === 0);
  const seconds = (performance.now() - start) / 1000;
  const run = await db.run.delete({
    where: { id },
    include: { findings: { orderBy: [{ columnId: 'asc' }, { part: 'asc' }] } },
  });
  if (run.state !== 'succeeded') throw new Error(`The run ${run.state}: ${run.error}`);
  const digest = createHash('sha256');
  for (const { bytes } of run.findings) digest.update(bytes);
  const isColumnOfRun = (line: string) => line.includes(id) && line.includes('Cleaned a column');
  return {
    seconds: Number(seconds.toFixed(1)),
    'columns by worker': workers.map(({ lines }) => lines.filter(isColumnOfRun).length).join(' + '),
    flags: run.flagCount,
    proposals: run.proposalCount,
    findings: digest.digest('hex').slice(0, 12),
  };
}

async function compare(services: Services, { rows, workers: counts }: Flags, startWorker: () => Started) {
  const table = await addLabelledTable(services, rows);
  const runs: Record<string, Awaited<ReturnType<typeof timeRun>>> = {};
  for (const count of counts) {
    const workers = Array.from({ length: count }, startWorker);
    try {
      await until(workers, async () => (await services.db.heartbeat.count()) === count);
      for (const turn of ['first run', 'second run']) {
        runs[`${count} ${count === 1 ? 'worker' : 'workers'}, ${turn}`] = await timeRun(
          services,
          table,
          workers,
        );
      }
    } finally {
      await Promise.all(workers.map(({ stop }) => stop()));
    }
  }
  console.table(runs);
  const isSame = new Set(Object.values(runs).map(({ findings }) => findings)).size === 1;
  console.log(isSame ? 'Every run stored the same findings, byte for byte.' : 'THE FINDINGS DIFFER.');
  if (!isSame) process.exitCode = 1;
}

async function benchmark(flags: Flags, command: Command): Promise<void> {
  if (flags.rows < FAN_OUT_ROWS) command.error(`A table fans out from ${FAN_OUT_ROWS} rows.`);
  console.log(`On ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
  console.log(`The load was ${loadavg()[0].toFixed(1)} at the start. Seconds count only on an idle machine.`);
  console.log(
    `raha-baran on ${flags.rows.toLocaleString('en')} × 12, one thread a worker, queue on ${flags.queue}`,
  );
  buildWorker();
  const postgres = await startThrowawayPostgres();
  const redis = flags.queue === 'redis' ? await startRedis() : undefined;
  const services = connectServices({ databaseUrl: postgres.url, redisUrl: redis?.url });
  try {
    if (redis) await until([redis], async () => redis.lines.some((line) => line.includes('Ready to accept')));
    await migrate(postgres.url);
    await compare(services, flags, () => startWorkerProcess(postgres.url, redis?.url));
  } finally {
    await closeServices(services);
    await Promise.all([redis?.stop(), postgres.stop()]);
  }
}

await new Command('npm run bench:workers --')
  .option('--rows <count>', 'the length of the table', wholeNumber, 200_000)
  .option('--workers <counts>', 'with commas between', (text) => text.split(',').map(wholeNumber), [1, 2])
  .addOption(
    new Option('--queue <server>', 'redis needs redis-server')
      .choices(['redis', 'postgres'])
      .default('redis'),
  )
  .showHelpAfterError()
  .action(benchmark)
  .parseAsync();
