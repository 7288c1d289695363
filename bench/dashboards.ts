import { readFile } from 'node:fs/promises';
import { availableParallelism, cpus } from 'node:os';
import { useCases } from '../packages/core/src';
import { connectServices } from '../packages/core/src/connect';
import { closeServices } from '../packages/core/src/platform/services/services';
import { packRows } from '../packages/core/src/work/jobs/job-cells';
import { migrate, withConnection } from '../packages/database/src';
import { startThrowawayPostgres } from '../packages/database/src/throwaway-postgres';

const TARGET_MS = 500;
const WARM_CALLS = 5;

// As dashboards.sql numbers them.
const idOf = (n: number) => `00000000-0000-7000-8000-${String(n).padStart(12, '0')}`;
const MANAGER = { id: '0', name: 'Person 0', isAdmin: false };
const [FALSE_RULE, JOINT_MODEL] = [1, 101];
const lastMonth = new Date(Date.now() - 30 * 86_400_000).toISOString();

const CASES: [title: string, useCase: keyof typeof useCases, input?: object][] = [
  ['Likely culprits', 'getCulprits'],
  ['Errors left', 'getAudits'],
  ['Reliability', 'getReliability'],
  ['Reliability, in one job', 'getReliability', { jobId: idOf(1) }],
  ['Reliability, in 30 days', 'getReliability', { from: lastMonth }],
  ['Validators', 'getValidators'],
  ['Expertise', 'listExpertise'],
  ['Expertise, in one job', 'listExpertise', { jobId: idOf(1) }],
  ['Methods', 'compareMethods'],
  ['Workload', 'getWorkload'],
  ['A program’s page', 'getSource', { factorId: JOINT_MODEL }],
  [
    'Cells: a rule’s wrong repairs',
    'listFigureCells',
    { show: 'outcomes', factorId: FALSE_RULE, isRight: false },
  ],
  [
    'Cells: a program’s judged repairs',
    'listFigureCells',
    { show: 'credits', factorId: JOINT_MODEL, work: 'repair' },
  ],
  [
    'Cells: its repairs, from a week ago',
    'listFigureCells',
    { show: 'repairs', factorId: JOINT_MODEL, after: [Date.now() - 7 * 24 * 3_600_000] },
  ],
  ['Cells: a validator’s second opinions', 'listFigureCells', { show: 'opinions', userId: '1' }],
  ['Cells: tasks done', 'listFigureCells', { show: 'done' }],
];

async function fill(url: string): Promise<void> {
  await migrate(url);
  await withConnection(url, async (client) => {
    await client.query(await readFile(new URL('dashboards.sql', import.meta.url), 'utf8'));
    await client.query(
      `INSERT INTO "JobCells" ("jobRunId", "columnId", rows)
       SELECT DISTINCT "jobRunId", id, $1::bytea FROM (SELECT DISTINCT "jobRunId" FROM "Pick") AS audits, "Column"`,
      [packRows(new Uint8Array(1_000_000).fill(1))],
    );
    // As autovacuum would have by now.
    await client.query('VACUUM ANALYZE');
    const { rows } = await client.query(
      `SELECT ${['Repair', 'Flag', 'Verdict', 'Outcome', 'Credit', 'FactorSet', 'Task'].map((table) => `(SELECT count(*)::int FROM "${table}") AS "${table}"`)}`,
    );
    console.log(
      Object.entries(rows[0])
        .map(([table, size]) => `${table} ${size?.toLocaleString()}`)
        .join(', '),
    );
  });
}

/** Cold is the first call on new connections with an empty cache, after the one that the page’s frame waits for. */
async function time(url: string, useCase: keyof typeof useCases, input?: object) {
  const services = connectServices({ databaseUrl: url });
  try {
    await useCases.getDataset({ ...services, actor: MANAGER }, { datasetId: idOf(0) });
    const times = [];
    for (let call = 0; call <= WARM_CALLS; call++) {
      const start = performance.now();
      JSON.stringify(
        await useCases[useCase]({ ...services, actor: MANAGER }, { datasetId: idOf(0), ...input } as never),
      );
      times.push(Math.round(performance.now() - start));
    }
    const [cold, ...warm] = times;
    return { cold, warm: warm.sort((a, b) => a - b)[Math.floor(WARM_CALLS / 2)] };
  } finally {
    await closeServices(services);
  }
}

console.log(`On ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
const { url, stop } = await startThrowawayPostgres();
try {
  await fill(url);
  console.log(`\n${'Milliseconds'.padEnd(42)}  cold  warm`);
  for (const [title, useCase, input] of CASES) {
    const { cold, warm } = await time(url, useCase, input);
    const verdict = Math.max(cold, warm) < TARGET_MS ? '' : `  over ${TARGET_MS}`;
    console.log(`${title.padEnd(42)}${String(cold).padStart(6)}${String(warm).padStart(6)}${verdict}`);
  }
} finally {
  await stop();
}
