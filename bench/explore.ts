import { randomUUID } from 'node:crypto';
import { availableParallelism, cpus } from 'node:os';
import { Readable } from 'node:stream';
import { type Context, storeUpload, useCases } from '../packages/core/src';
import type { Facet } from '../packages/core/src/explore/view';
import { publishFindings } from '../packages/core/src/findings/publish-findings';
import type { Run } from '../packages/core/src/generated/client';
import { readLearningInput } from '../packages/core/src/runs/learning-input';
import { claimRun } from '../packages/core/src/runs/lease';
import { closeServices, connectServices } from '../packages/core/src/services/services';
import { publishImport, readImportInput } from '../packages/core/src/uploads/publish-import';
import { migrate } from '../packages/database/src';
import { startThrowawayPostgres } from '../packages/database/src/throwaway-postgres';
import { tableFromRows } from '../packages/table/src';

const ROW_COUNT = 1_000_000;
const FLAGGED_ONE_IN = 25;
const CALLS = 3;

const scramble = (row: number, salt: number) => Math.imul(row + salt, 0x9e3779b1) >>> 0;
const word = (seed: number) =>
  seed.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 26)));

/** The first six are nearly unique. */
const COLUMNS: Record<string, (seed: number) => string> = {
  id: (seed) => `ORD-${seed}`,
  name: (seed) => `${word(seed % 5000)} ${word(seed)}`,
  email: (seed) => `${word(seed)}${seed % 100}@example.com`,
  street: (seed) => `${seed % 300} ${word(seed)} Road`,
  amount: (seed) => ((seed % 50_000_000) / 100).toFixed(2),
  time: (seed) => new Date(1.4e12 + seed * 80).toISOString(),
  town: (seed) => word(10_000 + (seed % 2000)),
  region: (seed) => word(700 + (seed % 12)),
  status: (seed) => word(20_000 + (seed % 7)),
  quantity: (seed) => String(seed % 41),
  day: (seed) => new Date(1.6e12 + (seed % 1500) * 86_400_000).toISOString().slice(0, 10),
  note: (seed) => (seed % 9 ? '' : word(seed % 300)),
};

function* rows() {
  for (let row = 0; row < ROW_COUNT; row++) {
    yield Object.values(COLUMNS).map((make, column) => make(scramble(row, column * ROW_COUNT)));
  }
}

async function fill(context: Context): Promise<string> {
  const claim = async (id: string) => (await claimRun(context, id, 'bench')) as Run;
  const { uploadId } = await storeUpload(context, {
    name: 'a.csv',
    bytes: Readable.from([Buffer.from('a')]),
    maxBytes: 9,
  });
  const { runId } = await useCases.startImport(context, { uploadId, name: 'Orders', settings: {} });
  const run = await claim(runId);
  const file = { table: tableFromRows(Object.keys(COLUMNS), rows()), settings: {}, notes: [], setAside: [] };
  await publishImport(context, run, await readImportInput(context, run), file);
  const tableId = (await useCases.getRun(context, { runId })).tableId as string;
  const cleaning = await claim((await useCases.getTable(context, { tableId })).run.id);
  const findings = Object.keys(COLUMNS).map((_, column) => ({
    proposals: [],
    flags: Array.from({ length: ROW_COUNT / FLAGGED_ONE_IN }, (_, place) => ({
      row: place * FLAGGED_ONE_IN + column,
      confidence: 0.9,
      reason: 'Rare',
      factors: [],
    })),
  }));
  await publishFindings(context, cleaning, await readLearningInput(context, cleaning), findings);
  return tableId;
}

/** Each takes a turn's number, so that no call repeats an earlier one's answer. */
function casesFor(
  context: Context,
  tableId: string,
  ids: number[],
): Record<string, (turn: number) => Promise<unknown>> {
  const [, name, email, , amount, , town, , , quantity] = ids;
  const page = (view: object, more = {}) =>
    useCases.readRows(context, { tableId, view, offset: 0, limit: 100, ...more });
  const most = (turn: number): Facet => ({
    kind: 'range',
    columnId: quantity,
    scale: 'number',
    from: `${turn}`,
  });
  const facet = (columnId: number, by: 'value' | 'shape' | 'range', turn: number, more = {}) =>
    useCases.countColumnFacet(context, {
      tableId,
      view: { facets: [most(turn)] },
      columnId,
      by,
      limit: 50,
      ...more,
    });
  const sorted = (columnId: number, turn: number) =>
    page({ facets: [most(turn)], sort: { columnId, descending: true } });
  return {
    'A page': (turn) => page({}, { offset: turn * 100_000 }),
    'A page of the imported version': (turn) => page({}, { offset: turn * 100_000, at: 1 }),
    'Header profiles': () => useCases.getProfiles(context, { tableId }),
    'Filter by a unique value': (turn) =>
      page({ facets: [{ kind: 'value', columnId: email, values: [COLUMNS.email(turn)] }] }),
    'Filter by shape': (turn) =>
      page({ facets: [most(turn), { kind: 'shape', columnId: email, values: ['a9@a.a', `${turn}`] }] }),
    'Filter by range': (turn) =>
      page({ facets: [{ kind: 'range', columnId: amount, scale: 'number', to: `${turn}0000` }] }),
    'Filter by state': (turn) => page({ facets: [most(turn), { kind: 'state', values: ['flagged'] }] }),
    'Search for a word': (turn) => page({ search: word(scramble(turn, 1)) }),
    'Search for four digits': (turn) => page({ search: `47${turn}9` }),
    'Search for what every row has': (turn) => page({ search: 'example.com'.slice(turn) }),
    'Sort unique text': (turn) => sorted(name, turn),
    'Sort unique numbers': (turn) => sorted(amount, turn),
    'Count 2,000 values': (turn) => facet(town, 'value', turn),
    'Count unique values': (turn) => facet(email, 'value', turn),
    'Find among them': (turn) => facet(email, 'value', turn, { find: word(9000 + turn) }),
    'Count their shapes': (turn) => facet(email, 'shape', turn),
    'A histogram': (turn) => facet(amount, 'range', turn),
  };
}

/** This process's own time, which other programs on the machine cannot stretch as they do the clock's. */
async function cpuMs(call: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  JSON.stringify(await call());
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

async function timeCases(context: Context, tableId: string) {
  const ids = (await useCases.getTable(context, { tableId })).columns.map(({ id }) => id);
  const edit = async (columnId: number, row: number) => {
    const { version: basedOn } = await useCases.getTable(context, { tableId });
    await useCases.setCell(context, {
      tableId,
      columnId,
      row,
      value: `${row}.5`,
      basedOn,
      idempotencyKey: randomUUID(),
    });
  };
  const cases = Object.entries(casesFor(context, tableId, ids));
  const rounds: number[][] = [];
  for (let turn = 0; turn <= 2 * CALLS; turn++) {
    if (turn > CALLS) for (const columnId of [ids[1], ids[2], ids[4]]) await edit(columnId, turn);
    // A page asks for the table before anything else, and that brings its columns up to date.
    await useCases.getTable(context, { tableId });
    rounds.push([]);
    for (const [, call] of cases) rounds[turn].push(await cpuMs(() => call(turn)));
  }
  console.log(`\n${'Milliseconds of CPU'.padEnd(32)}  first   warm edited`);
  for (const [place, [title]] of cases.entries()) {
    const median = (from: number) =>
      rounds
        .slice(from, from + CALLS)
        .map((times) => times[place])
        .sort((a, b) => a - b)[CALLS >> 1];
    const figures = [rounds[0][place], median(1), median(1 + CALLS)];
    console.log(title.padEnd(32) + figures.map((figure) => String(figure).padStart(7)).join(''));
  }
}

console.log(`On ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
const { url, stop } = await startThrowawayPostgres();
try {
  await migrate(url);
  const services = connectServices({ databaseUrl: url });
  const actor = { id: 'admin', name: 'Admin', isAdmin: true };
  await services.db.user.create({ data: { ...actor, email: 'admin@example.com' } });
  const context = { ...services, actor };
  await timeCases(context, await fill(context)).finally(() => closeServices(services));
} finally {
  await stop();
}
