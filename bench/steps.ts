import { randomUUID } from 'node:crypto';
import { availableParallelism, cpus } from 'node:os';
import { Readable } from 'node:stream';
import { valueAt } from '@emend/table';
import { Command } from 'commander';
import { useCases } from '../packages/core/src';
import { connectServices } from '../packages/core/src/connect';
import type { Run } from '../packages/core/src/generated/client';
import { claimRun } from '../packages/core/src/platform/runs/lease';
import { Cache } from '../packages/core/src/platform/services/cache';
import { closeServices } from '../packages/core/src/platform/services/services';
import type { SignedInContext } from '../packages/core/src/platform/use-case';
import { publishImport, readImportInput } from '../packages/core/src/tables/uploads/publish-import';
import { storeUpload } from '../packages/core/src/tables/uploads/store-upload';
import { migrate } from '../packages/database/src';
import { startThrowawayPostgres } from '../packages/database/src/throwaway-postgres';
import { type Input, writeOn } from './app/client';
import { generateTables } from './scale/generate';

const [PREVIEW_MS, STEP_MS] = [300, 5000];
const CORRECTED_CELLS = 500;
const PAGE = { offset: 0, limit: 100 };

const { rows, only } = new Command('bench:steps')
  .description('Times steps on a large table, through the use-cases and a database of its own.')
  .option('--rows <count>', 'of the table', Number, 1_000_000)
  .option('--only <kind>', 'of step')
  .parse()
  .opts<{ rows: number; only?: string }>();

/** All but the last two are on columns in which nearly every value is different. */
const STEPS: Input<'applyStep'>['step'][] = [
  { kind: 'rename', column: 'Customer', to: 'Buyer' },
  { kind: 'reorder', columns: ['Status'] },
  { kind: 'removeColumns', columns: ['Phone'] },
  { kind: 'duplicate', column: 'E-mail', into: 'Copy' },
  { kind: 'split', column: 'Customer', by: { kind: 'separator', separator: ' ' }, into: ['First', 'Last'] },
  {
    kind: 'split',
    column: 'Street',
    by: { kind: 'pattern', pattern: '(\\d*) ?(.*)' },
    into: ['Number', 'Road'],
  },
  { kind: 'merge', columns: ['Street', 'City'], separator: ', ', into: 'Address' },
  { kind: 'convert', column: 'Placed', type: 'timestamp', style: '31/12/2020 23:59:00' },
  { kind: 'fillDown', columns: ['Phone'] },
  { kind: 'formula', column: 'E-mail', formula: 'UPPER([E-mail]) & " " & LEFT([Customer], 1)' },
  { kind: 'convert', column: 'Price', type: 'number', style: '1,234.50' },
  { kind: 'removeRows' },
];

/** The orders, with some corrections in each column, which every step must carry. */
async function importOrders(admin: SignedInContext): Promise<string> {
  const { dirty, clean } = generateTables({ rows });
  const bytes = Readable.from([Buffer.from('not read')]);
  const { uploadId } = await storeUpload(admin, { name: 'orders.csv', bytes, maxBytes: 100 });
  const { runId } = await useCases.startImport(admin, { uploadId, name: 'Orders', settings: {} });
  const run = (await claimRun(admin, runId, 'bench')) as Run;
  const read = { table: dirty, settings: {}, notes: [], setAside: [] };
  await publishImport(admin, run, await readImportInput(admin, run), read);
  const tableId = (await useCases.getRun(admin, { runId })).tableId as string;
  const { columns } = await useCases.getTable(admin, { tableId });
  for (const [place, { id: columnId }] of columns.entries()) {
    const cells = [];
    for (let row = 0; row < rows && cells.length < CORRECTED_CELLS; row++) {
      const value = valueAt(clean.columns[place], row);
      if (value !== valueAt(dirty.columns[place], row)) cells.push({ columnId, row, value });
    }
    await useCases.setCells(admin, { ...writeOn(tableId, place + 1), cells });
  }
  return tableId;
}

/** By the clock, and in this process's processor time, which leaves out Postgres and whatever else is running. */
async function timed<Result>(work: () => Promise<Result>, limitMs = Number.POSITIVE_INFINITY) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(usage);
  const [ms, cpuMs] = [performance.now() - start, (user + system) / 1000].map(Math.round);
  return { result, text: `${ms > limitMs ? 'OVER ' : ''}${ms} (${cpuMs})`.padStart(20) };
}

async function timeSteps(admin: SignedInContext, tableId: string): Promise<void> {
  const titles = ['preview', 'step', 'next page', 'undo'].map((title) => title.padStart(20));
  console.log(`\n${'Milliseconds (processor)'.padEnd(28)}${titles.join('')}`);
  const page = () => useCases.readRows(admin, { tableId, ...PAGE });
  for (const step of STEPS.filter(({ kind }) => kind === (only ?? kind))) {
    const { version, columns } = await page();
    const blanks = [{ kind: 'blank' as const, columnId: columns[0].id }];
    const input = {
      ...writeOn(tableId, version),
      step,
      view: { facets: step.kind === 'removeRows' ? blanks : [] },
    };
    // As the page has, which the dialog opens over.
    await useCases.readRows(admin, { tableId, ...PAGE, view: input.view });
    const preview = await timed(() => useCases.previewStep(admin, input), PREVIEW_MS);
    // As a worker that has yet to read the table.
    const made = await timed(() => useCases.applyStep({ ...admin, cache: new Cache() }, input), STEP_MS);
    const next = await timed(page);
    const undone = await timed(() =>
      useCases.undoChangeset(admin, { ...writeOn(tableId, 0), version: made.result.version }),
    );
    const name = `${step.kind} ${'column' in step ? step.column : ''}`;
    console.log(name.padEnd(28) + [preview, made, next, undone].map(({ text }) => text).join(''));
  }
}

console.log(`On ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
const { url, stop } = await startThrowawayPostgres();
try {
  await migrate(url);
  const services = connectServices({ databaseUrl: url });
  try {
    const actor = { id: randomUUID(), name: 'Admin', isAdmin: true };
    await services.db.user.create({ data: { ...actor, email: 'admin@example.com' } });
    await timeSteps({ ...services, actor }, await importOrders({ ...services, actor }));
  } finally {
    await closeServices(services);
  }
} finally {
  await stop();
}
