import { createHash } from 'node:crypto';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { FAN_OUT_ROWS } from '../../apps/worker/src/fan-out';
import { ASKED_FOR } from '../../packages/core/src/cleaning/runs/pace-runs';
import { connectServices } from '../../packages/core/src/connect';
import { METHOD_NAMES, type MethodName } from '../../packages/core/src/platform/runs/methods';
import { closeServices, type Services } from '../../packages/core/src/platform/services/services';
import { migrate } from '../../packages/database/src';
import { startThrowawayPostgres } from '../../packages/database/src/throwaway-postgres';
import { wholeNumber } from '../whole-number';
import { addLabelledTable } from './labelled-table';
import { buildWorker, type Started, startRedis, startWorkerProcess } from './processes';

interface Flags {
  readonly rows: number;
  readonly workers: number[];
  readonly threads: number;
  readonly method?: MethodName;
  readonly queue: 'redis' | 'postgres';
}

/** Of two workers against one. */
const LEAST_GAIN = 1.6;

type LabelledTable = Awaited<ReturnType<typeof addLabelledTable>>;

async function until(processes: readonly Started[], isDone: () => Promise<boolean>): Promise<void> {
  while (!(await isDone())) {
    for (const { check } of processes) check();
    await setTimeout(50);
  }
}

/** From the request to the published findings. */
async function timeRun({ db, queue }: Services, table: LabelledTable, workers: readonly Started[]) {
  const { tableId, requesterId } = table;
  const start = performance.now();
  const { id } = await db.run.create({ data: { tableId, requesterId, kind: 'clean', input: ASKED_FOR } });
  queue.wake({ id, kind: 'clean' });
  await until(workers, async () => (await db.run.count({ where: { id, finishedAt: null } })) === 0);
  const seconds = (performance.now() - start) / 1000;
  const run = await db.run.findUniqueOrThrow({ where: { id } });
  if (run.state !== 'succeeded') throw new Error(`The run ${run.state}: ${run.error}`);
  const digest = createHash('sha256');
  const parts = await db.$queryRaw<{ md5: string }[]>`
    SELECT md5(bytes) FROM "Findings" WHERE "runId" = ${id}::uuid ORDER BY "columnId", part`;
  for (const { md5 } of parts) digest.update(md5);
  const isColumnOfRun = (line: string) => line.includes(id) && line.includes('Cleaned a column');
  return {
    seconds: Number(seconds.toFixed(2)),
    'columns by worker': workers.map(({ lines }) => lines.filter(isColumnOfRun).length).join(' + '),
    'peak MB': (await Promise.all(workers.map(({ peakMegabytes }) => peakMegabytes()))).join(' + '),
    flags: run.flagCount,
    proposals: run.proposalCount,
    findings: digest.digest('hex').slice(0, 12),
  };
}

/** New workers clean the table again and again, each time with less to do. */
async function timeWorkers(services: Services, table: LabelledTable, workers: readonly Started[]) {
  const { db } = services;
  const time = () => timeRun(services, table, workers);
  // Nothing that was worked out for one seed serves another.
  async function afresh(seed: number) {
    await db.run.deleteMany({ where: { kind: 'clean' } });
    await db.table.updateMany({ data: { seed } });
    return time();
  }
  try {
    await until(workers, async () => (await db.heartbeat.count()) === workers.length);
    const firstRuns = { 'cold start': await afresh(1), 'first run': await afresh(2) };
    await db.run.deleteMany({ where: { kind: 'column', columnId: { not: null } } });
    return { ...firstRuns, 'second run': await time(), 'after an edit': await table.edited(time) };
  } finally {
    await Promise.all(workers.map(({ stop }) => stop()));
  }
}

function report(holds: boolean, target: string): void {
  console.log(`${holds ? 'Holds ' : 'MISSED'}  ${target}`);
}

async function compare(services: Services, flags: Flags, startWorker: () => Started) {
  const table = await addLabelledTable(services, flags.rows);
  for (const method of flags.method ? [flags.method] : METHOD_NAMES) {
    await services.db.table.updateMany({ data: { method } });
    const byCount = new Map<number, Awaited<ReturnType<typeof timeWorkers>>>();
    for (const length of flags.workers)
      byCount.set(length, await timeWorkers(services, table, Array.from({ length }, startWorker)));
    const lines = [...byCount].flatMap(([count, runs]) =>
      Object.entries(runs).map(([turn, run]) => [`${method} on ${count}, ${turn}`, run]),
    );
    console.table(Object.fromEntries(lines));

    const all = [...byCount.values()];
    const isSame = [
      all.flatMap((runs) => [runs['first run'], runs['second run']]),
      all.map((runs) => runs['cold start']),
      all.map((runs) => runs['after an edit']),
    ].every((runs) => new Set(runs.map(({ findings }) => findings)).size === 1);
    report(isSame, 'The same labels give the same findings, byte for byte');
    if (!isSame) process.exitCode = 1;
    for (const turn of ['cold start', 'first run'] as const) {
      const [one, two] = [1, 2].map((count) => byCount.get(count)?.[turn].seconds);
      const target = `Two workers are ${LEAST_GAIN} times as quick as one, ${turn}`;
      if (one && two) report(one / two >= LEAST_GAIN, `${target} (${(one / two).toFixed(2)})`);
    }
  }
}

async function benchmark(flags: Flags, command: Command): Promise<void> {
  if (flags.rows < FAN_OUT_ROWS) command.error(`A table fans out from ${FAN_OUT_ROWS} rows.`);
  console.log(`On ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
  console.log(`The load was ${loadavg()[0].toFixed(1)} at the start. Seconds count only on an idle machine.`);
  console.log(
    `${flags.rows.toLocaleString('en')} × 12, threads a worker: ${flags.threads}, queue on ${flags.queue}`,
  );
  buildWorker();
  const postgres = await startThrowawayPostgres();
  const redis = flags.queue === 'redis' ? await startRedis() : undefined;
  const services = connectServices({ databaseUrl: postgres.url, redisUrl: redis?.url });
  try {
    if (redis) await until([redis], async () => redis.lines.some((line) => line.includes('Ready to accept')));
    await migrate(postgres.url);
    await compare(services, flags, () => startWorkerProcess(postgres.url, redis?.url, flags.threads));
  } finally {
    await closeServices(services);
    await Promise.all([redis?.stop(), postgres.stop()]);
  }
}

await new Command('npm run bench:workers --')
  .option('--rows <count>', 'the length of the table', wholeNumber, 200_000)
  .option('--workers <counts>', 'with commas between', (text) => text.split(',').map(wholeNumber), [1, 2])
  .option('--threads <count>', 'of each worker', wholeNumber, 1)
  .addOption(new Option('--method <name>', 'both, unless given').choices(METHOD_NAMES))
  .addOption(
    new Option('--queue <server>', 'redis needs redis-server')
      .choices(['redis', 'postgres'])
      .default('redis'),
  )
  .showHelpAfterError()
  .action(benchmark)
  .parseAsync();
