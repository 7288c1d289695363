// `npm run test:faults`: breaks a running Emend in seeded ways, and checks that nothing is lost or done twice.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seededRandom } from '@emend/table';
import { Command, Option } from 'commander';
import { wholeNumber } from '../apps/cli/src/flag-values';
import { checkLedger, checkPublications, checkRound, settle } from './checks';
import { Cluster } from './cluster';
import { FAN_OUT_FAULTS } from './fan-out-faults';
import { type Fault, oneOf, type Round } from './fault';
import { NOTICE_FAULTS } from './notice-faults';
import { formTeam } from './person';
import { SERVER_FAULTS } from './server-faults';
import { WEB_FAULTS } from './web-faults';
import { Work } from './work';
import { WORKER_FAULTS } from './worker-faults';
import { WRITE_BACK_FAULTS } from './write-back-faults';

const FAULTS = [
  ...WORKER_FAULTS,
  ...FAN_OUT_FAULTS,
  ...WEB_FAULTS,
  ...SERVER_FAULTS,
  ...NOTICE_FAULTS,
  ...WRITE_BACK_FAULTS,
];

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
  .parse()
  .opts<{ seed: number; rounds?: number; only?: string[]; lease: number }>();

/** Every fault comes once before any comes twice. Rounds are then grouped by queue, as a change restarts everything. */
function plan({ seed, rounds, only }: typeof options) {
  const random = seededRandom(seed, 'plan');
  const chosen = FAULTS.filter(({ name }) => only?.includes(name) ?? true);
  let left: Fault[] = [];
  return Array.from({ length: rounds ?? chosen.length }, () => {
    if (left.length === 0) left = [...chosen];
    const [fault] = left.splice(Math.floor(random() * left.length), 1);
    return { fault, queue: fault.queue ?? oneOf(['Postgres', 'Redis'] as const, random) };
  }).sort((a, b) => a.queue.localeCompare(b.queue));
}

async function play(fault: Fault, round: Round): Promise<string> {
  const { cluster, work } = round;
  // The last round's replacements may still be starting.
  await work.open();
  await cluster.mend();
  const over = new AbortController();
  const [report] = await Promise.all([
    fault.strike(round).finally(() => over.abort()),
    work.keepBusy(over.signal),
  ]);
  await work.accept();
  await settle(cluster, work);
  await checkRound(cluster, work);
  return report;
}

async function playAll(cluster: Cluster): Promise<void> {
  const rounds = plan(options);
  await cluster.start();
  await cluster.useQueue(rounds[0].queue);
  const team = await formTeam(cluster.webUrls);
  const works: Work[] = [];
  for (const [index, { fault, queue }] of rounds.entries()) {
    const [startedAt, name] = [performance.now(), `Round ${index + 1}`];
    process.stdout.write(`${name}, ${fault.name}, queue on ${queue}: `);
    await cluster.useQueue(queue);
    const work = new Work(name, team, seededRandom(options.seed, 'work', index));
    const report = await play(fault, { cluster, work, random: seededRandom(options.seed, 'fault', index) });
    works.push(work);
    console.log(`${report} (${((performance.now() - startedAt) / 1000).toFixed(1)} s)`);
  }
  // A later fault, or a worker that woke late, could have harmed an earlier round's table.
  for (const work of works) await checkLedger(cluster.probe, work);
  await checkPublications(cluster.probe);
  const writes = works.flatMap(({ writes }) => writes).filter(({ version }) => version !== null);
  const retries = team.curator.retryCount + team.validator.retryCount;
  console.log(
    `\nAll ${rounds.length} rounds passed in ${Math.round(process.uptime())} s, with seed ${options.seed}: ` +
      `${writes.length} writes acknowledged, and ${retries} requests sent again after a fault.`,
  );
}

// However it ends, the servers are stopped.
const ending = new AbortController();
const end = (reason: unknown) => ending.abort(reason);
for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'uncaughtException']) process.on(event, end);
const cluster = new Cluster(await mkdtemp(join(tmpdir(), 'emend-faults-')), options.lease, end);
try {
  await Promise.race([playAll(cluster), once(ending.signal, 'abort')]);
  ending.signal.throwIfAborted();
} catch (error) {
  console.error(
    '\n',
    error,
    `\nFailed with seed ${options.seed}. The logs and the database are in ${cluster.folder}.`,
  );
  process.exitCode = 1;
}
await cluster.stop();
if (!process.exitCode) await rm(cluster.folder, { recursive: true });
process.exit();
