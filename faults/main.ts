// `npm run test:faults`: breaks a running Emend in seeded ways, and checks that nothing is lost or done twice.
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seededRandom } from '@emend/table';
import { Command, Option } from 'commander';
import { wholeNumber } from '../apps/cli/src/flag-values';
import { type PlannedRound, playBatch, Totals } from './batch';
import { Cluster } from './cluster';
import { FAN_OUT_FAULTS } from './fan-out-faults';
import { type Fault, oneOf } from './fault';
import { NOTICE_FAULTS } from './notice-faults';
import { REQUEST_FAULTS } from './request-faults';
import { SERVER_FAULTS } from './server-faults';
import { WEB_FAULTS } from './web-faults';
import { WORKER_FAULTS } from './worker-faults';
import { WRITE_BACK_FAULTS } from './write-back-faults';

const FAULTS = [
  ...WORKER_FAULTS,
  ...FAN_OUT_FAULTS,
  ...REQUEST_FAULTS,
  ...WEB_FAULTS,
  ...SERVER_FAULTS,
  ...NOTICE_FAULTS,
  ...WRITE_BACK_FAULTS,
];

/** Each batch has new servers and a new database, so that nothing piles up in a long run. */
const ROUNDS_PER_BATCH = 40;

const options = new Command('test:faults')
  .option(
    '--seed <number>',
    'chooses the faults’ order and moments, the tables and the writes',
    wholeNumber(0, 2 ** 32 - 1),
    1,
  )
  .option('--rounds <count>', 'one fault a round (default: each fault once)', wholeNumber(1, 10_000))
  .addOption(new Option('--only <faults...>', 'just these').choices(FAULTS.map(({ name }) => name)))
  .option('--lease <seconds>', 'raise it on a machine that is very busy', wholeNumber(1, 10), 1)
  .option('--from <round>', 'take up a run of the same seed and rounds there', wholeNumber(1, 10_000), 1)
  .option(
    '--lanes <count>',
    'batches that are played at once, each on its own servers',
    wholeNumber(1, 16),
    1,
  )
  .parse()
  .opts<{ seed: number; rounds?: number; only?: string[]; lease: number; from: number; lanes: number }>();

/** Every fault comes once before any comes twice. Rounds are then grouped by queue, as a change restarts everything. */
function plan({ seed, rounds, only }: typeof options): PlannedRound[] {
  const random = seededRandom(seed, 'plan');
  const chosen = FAULTS.filter(({ name }) => only?.includes(name) ?? true);
  let left: Fault[] = [];
  return Array.from({ length: rounds ?? chosen.length }, () => {
    if (left.length === 0) left = [...chosen];
    const [fault] = left.splice(Math.floor(random() * left.length), 1);
    return { fault, queue: fault.queue ?? oneOf(['Postgres', 'Redis'] as const, random) };
  })
    .sort((a, b) => a.queue.localeCompare(b.queue))
    .map((round, index) => ({ ...round, number: index + 1 }));
}

// However it ends, the servers are stopped.
const ending = new AbortController();
const end = (reason: unknown) => ending.abort(reason);
for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'uncaughtException']) process.on(event, end);

const rounds = plan(options).slice(options.from - 1);
const batchSize = Math.min(ROUNDS_PER_BATCH, Math.ceil(rounds.length / options.lanes));
const totals = new Totals();
/** By the number of its first round. */
const unfinished = new Map<number, Cluster>();
let taken = 0;

async function playLane(): Promise<void> {
  while (taken < rounds.length && !ending.signal.aborted) {
    const batch = rounds.slice(taken, taken + batchSize);
    taken += batch.length;
    const cluster = new Cluster(mkdtempSync(join(tmpdir(), 'emend-faults-')), options.lease, end);
    unfinished.set(batch[0].number, cluster);
    await playBatch(cluster, batch, options.seed, totals);
    await cluster.stop();
    unfinished.delete(batch[0].number);
    await rm(cluster.folder, { recursive: true });
  }
}

try {
  if (rounds.length === 0) throw new Error(`There is no round ${options.from}.`);
  await Promise.race([
    Promise.all(Array.from({ length: options.lanes }, playLane)),
    once(ending.signal, 'abort'),
  ]);
  ending.signal.throwIfAborted();
  const parts = [...totals.seconds].map(
    ([part, seconds]) => `${part} ${(seconds / rounds.length).toFixed(1)}`,
  );
  console.log(
    `\nAll ${rounds.length} rounds from round ${options.from} passed in ${Math.round(process.uptime())} s, with seed ${options.seed}: ` +
      `${totals.writeCount} writes acknowledged, and ${totals.retryCount} requests sent again after a fault.\n` +
      `Seconds a round: ${parts.join(', ')}.`,
  );
} catch (error) {
  end(error);
  console.error('\n', error, `\nFailed with seed ${options.seed}.`);
  for (const [first, { folder }] of unfinished)
    console.error(`The logs and the database from round ${first} are in ${folder}.`);
  if (unfinished.size > 0) console.error(`Take it up again with --from ${Math.min(...unfinished.keys())}.`);
  process.exitCode = 1;
}
await Promise.all([...unfinished.values()].map((cluster) => cluster.stop()));
process.exit();
