import { randomUUID } from 'node:crypto';
import { availableParallelism, cpus } from 'node:os';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { listFindings, valueAt } from '@emend/table';
import { Command, Option } from 'commander';
import { storeUpload, useCases } from '../packages/core/src';
import { connectServices } from '../packages/core/src/connect';
import { closeServices, type Services } from '../packages/core/src/platform/services/services';
import type { SignedInContext } from '../packages/core/src/platform/use-case';
import {
  claimRun,
  publishFindings,
  publishImport,
  type Run,
  readImportInput,
  readLearningInput,
} from '../packages/core/src/worker';
import { migrate } from '../packages/database/src';
import { startThrowawayPostgres } from '../packages/database/src/throwaway-postgres';
import { writeOn } from './app/client';
import { heading, report, timed } from './app/timings';
import { generateTables } from './scale/generate';
import { wholeNumber } from './whole-number';
import { buildWorker, type Started, startRedis, startWorkerProcess } from './workers/processes';

const [TASKS, PATTERN_CELLS, CAPACITY] = [100_000, 80_000, 20];
const [ROUTED_MS, PATTERN_MS] = [200, 4000];
const [CURATORS, VALIDATORS] = [4, 2];
const [POLL_MS, PAUSE_MS] = [5, 150];
const ANYONE = [{ kind: 'anyone' as const }];

const { queue, answers } = new Command('npm run bench:routing --')
  .description(
    'Times routing with 100,000 open tasks, through the use-cases, the queue and a worker process.',
  )
  .addOption(
    new Option('--queue <server>', 'redis needs redis-server')
      .choices(['redis', 'postgres'])
      .default('postgres'),
  )
  .option('--answers <count>', 'for each figure', wholeNumber, 40)
  .parse()
  .opts<{ queue: string; answers: number }>();

async function addPerson(services: Services, name: string, isAdmin = false): Promise<SignedInContext> {
  const actor = { id: randomUUID(), name, isAdmin };
  await services.db.user.create({ data: { ...actor, email: `${actor.id}@example.com` } });
  return { ...services, actor };
}

/** The generated orders with a team, and one large pattern in Review. No worker has a part in this. */
async function setUp(services: Services) {
  const { db } = services;
  const admin = await addPerson(services, 'Admin', true);
  const alone = { ...admin, queue: { ...admin.queue, wake() {} } };
  const { dirty } = generateTables({ rows: TASKS });
  const bytes = Readable.from([Buffer.from('not read')]);
  const { uploadId } = await storeUpload(alone, { name: 'orders.csv', bytes, maxBytes: 100 });
  await useCases.startImport(alone, { uploadId, name: 'Orders', settings: {} });
  const claim = async (kind: Run['kind']) =>
    (await claimRun(
      alone,
      (
        await db.run.findFirstOrThrow({ where: { kind, state: 'queued' } })
      ).id,
      'bench',
    )) as Run;
  const importing = await claim('import');
  await publishImport(alone, importing, await readImportInput(alone, importing), {
    table: dirty,
    settings: {},
    notes: [],
    setAside: [],
  });
  const { id: tableId, datasetId } = await db.table.findFirstOrThrow();

  const price = dirty.header.indexOf('Price');
  const finding = { confidence: 0.9, reason: 'It has no unit.', pattern: 'Add “ GBP”', factors: [] };
  const proposals = Array.from({ length: PATTERN_CELLS }, (_, row) => ({
    ...finding,
    row,
    after: `${valueAt(dirty.columns[price], row)} GBP`,
  }));
  const cleaning = await claim('clean');
  const findings = dirty.header.map((_, column) =>
    listFindings(column === price ? { flags: proposals, proposals } : {}),
  );
  await publishFindings(alone, cleaning, await readLearningInput(alone, cleaning), findings);
  await db.run.deleteMany({ where: { state: 'queued' } });

  await db.membership.deleteMany({ where: { role: { not: 'admin' } } });
  const join = (role: 'curator' | 'validator', length: number) =>
    Promise.all(
      Array.from({ length }, async (_, index) => {
        const person = await addPerson(services, `${role} ${index + 1}`);
        await db.membership.create({ data: { datasetId, role, userId: person.actor.id } });
        return person;
      }),
    );
  const [curators] = [await join('curator', CURATORS), await join('validator', VALIDATORS)];
  const { columns } = await useCases.getTable(admin, { tableId });
  return { admin, curators, tableId, datasetId, columnIds: columns.map(({ id }) => id), price };
}

async function measure(services: Services, team: Awaited<ReturnType<typeof setUp>>, worker: Started) {
  const { db } = services;
  const { admin, curators, tableId, datasetId, columnIds } = team;
  async function until(isDone: () => Promise<unknown>, everyMs = POLL_MS) {
    while (!(await isDone())) await sleep(everyMs).then(worker.check);
  }
  const atRest = () =>
    until(
      async () =>
        (await db.run.count({ where: { kind: { in: ['route', 'agent'] }, finishedAt: null } })) === 0,
      25,
    );
  async function startJob(columnId: number, agents: object) {
    const definition = { cells: [{ tableId, columnIds: [columnId], filter: [] }], labelRows: 0, ...agents };
    const job = { datasetId, jobId: randomUUID(), name: 'Job', definition };
    const ms = await timed(() => useCases.startJob(admin, job).then(atRest));
    return { jobId: job.jobId, ms };
  }

  /** From each answer's acknowledgement until its cell has a validator, and its author has been topped up if they can be. */
  async function answer(jobId: string, columnId: number, isLimited: boolean) {
    const [routed, claims]: number[][] = [[], []];
    for (let turn = 0; turn < answers; turn++) {
      const curator = curators[turn % CURATORS];
      const start = performance.now();
      const claimed = await useCases.claimTask(curator, { kind: 'repair', jobId });
      claims.push(performance.now() - start);
      const { row, table } = await db.task.findUniqueOrThrow({
        where: { id: claimed?.taskId },
        include: { table: true },
      });
      await useCases.setCell(curator, {
        ...writeOn(tableId, table.version),
        columnId,
        row,
        value: `Answer ${turn}`,
      });
      const isRouted = async () =>
        (await db.task.count({ where: { columnId, row } })) === 2 &&
        (!isLimited ||
          (await db.task.count({ where: { assigneeId: curator.actor.id, state: 'queued' } })) === CAPACITY);
      routed.push(await timed(() => until(isRouted)));
      await sleep(PAUSE_MS);
    }
    return { routed, claims };
  }

  await until(() => db.heartbeat.count(), 100);
  heading(`With the queue on ${queue}`);
  const review = [{ kind: 'program', id: 'review' }];
  const pattern = await startJob(columnIds[team.price], {
    detectors: review,
    repairers: [...review, ...ANYONE],
    validators: ANYONE,
  });
  const { rows } = await db.task.findFirstOrThrow({ where: { kind: 'repair' } });
  if (rows.length !== PATTERN_CELLS) throw new Error(`The pattern’s task has ${rows.length} cells.`);
  report('An 80,000-cell pattern becomes a task', [pattern.ms], PATTERN_MS);
  await useCases.setJobState(admin, { jobId: pattern.jobId, state: 'cancelled' });

  for (const isLimited of [false, true]) {
    for (const { actor } of isLimited ? curators : [])
      await useCases.updatePerson(admin, { userId: actor.id, capacity: CAPACITY });
    const columnId = columnIds[isLimited ? 2 : 1];
    const { jobId, ms } = await startJob(columnId, {
      repairers: ANYONE,
      validators: ANYONE,
      budget: isLimited ? { minutes: 1e6 } : {},
    });
    report(isLimited ? '100,000 tasks wait for room, on a budget' : '100,000 tasks are handed out', [ms]);
    const { routed, claims } = await answer(jobId, columnId, isLimited);
    report('  From an answer to the next task', routed, ROUTED_MS);
    report('  Claiming a task', claims);
    const pages = {
      'The inbox': () => useCases.getInbox(curators[0], {}),
      'A person’s tasks': () => useCases.listTasks(curators[0], { limit: 100 }),
      'The list of jobs': () => useCases.listJobs(admin, { datasetId }),
      'The job': () => useCases.getJob(admin, { jobId }),
      'Its tasks': () =>
        useCases.listJobTasks(admin, { jobId, number: 1, show: isLimited ? 'uncovered' : 'open' }),
    };
    for (const [name, read] of Object.entries(pages))
      report(`  ${name}`, [await timed(read), await timed(read), await timed(read)]);
    await useCases.setJobState(admin, { jobId, state: 'cancelled' });
  }
}

console.log(`On ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
buildWorker();
const postgres = await startThrowawayPostgres();
const redis = queue === 'redis' ? await startRedis() : undefined;
let [services, worker]: [Services?, Started?] = [];
try {
  await migrate(postgres.url);
  services = connectServices({ databaseUrl: postgres.url, redisUrl: redis?.url });
  const team = await setUp(services);
  worker = startWorkerProcess(postgres.url, redis?.url);
  await measure(services, team, worker);
} finally {
  await worker?.stop();
  if (services) await closeServices(services);
  await Promise.all([redis?.stop(), postgres.stop()]);
}
