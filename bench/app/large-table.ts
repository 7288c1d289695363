import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom, valueAt } from '@emend/table';
import type { View } from '../../packages/core/src/platform/table/view';
import type { Benchmark } from '../tables';
import { type Client, writeOn } from './client';
import { Onlooker } from './onlooker';
import { generateOrders, labelRows, readOrders } from './orders';
import { heading, PAGE, report, timed } from './timings';

const WARM_CALLS = 24;
const OTHER_ROWS = 2000;
const PAGE_MS = 250;

/** Past a million rows, only memory and the other person's pages are judged. */
const aimsFor = (rows: number) =>
  rows <= 1_000_000
    ? {
        firstPage: 12_000,
        firstView: 300,
        warmView: 100,
        nextRow: 200,
        review: 1000,
        afterAccepting: 500,
        megabytes: 3000,
      }
    : { megabytes: 8000 };

interface Story {
  readonly client: Client;
  readonly onlooker: Onlooker;
  readonly aims: ReturnType<typeof aimsFor>;
  readonly tableId: string;
}

/** Each kind of view is first asked for on the whole of each column. Then each call has a new filter or text. */
async function timeViews({ client, onlooker, aims, tableId }: Story, { dirty }: Benchmark): Promise<void> {
  const { columns, rowCount } = await client.call('getTable', { tableId });
  const random = seededRandom(1);
  const someRow = () => Math.floor(random() * rowCount);
  const someValue = (position: number) => valueAt(dirty.columns[position], someRow());
  const byValue = (position: number): View['facets'][number] => ({
    kind: 'value',
    columnId: columns[position].id,
    values: [someValue(position), `${random()}`],
    exclude: random() < 0.5,
  });
  type Ask = (position: number, facets: View['facets']) => Promise<unknown>;
  const page = (view: Partial<View>) => client.call('readRows', { tableId, view, ...PAGE });
  const facet =
    (by: 'value' | 'shape' | 'range'): Ask =>
    (position, facets) =>
      client.call('countColumnFacet', {
        tableId,
        columnId: columns[position].id,
        by,
        limit: 50,
        view: { facets },
      });
  const cases: Record<string, Ask> = {
    'A page': () => client.call('readRows', { tableId, ...PAGE, offset: someRow() }),
    'A sort': (position, facets) =>
      page({ facets, sort: { columnId: columns[position].id, descending: true } }),
    'A search': (position) => page({ search: someValue(position).slice(-8) || 'x' }),
    'A facet by value': facet('value'),
    'A facet by shape': facet('shape'),
    'A facet by range': facet('range'),
    'A filter by value': (position) => page({ facets: [byValue(position)] }),
    'A filter by state': (_, facets) =>
      page({ facets: [...facets, { kind: 'state', values: ['proposed'] }] }),
  };
  for (const [name, ask] of Object.entries(cases)) {
    onlooker.begin(name);
    const [first, warm]: number[][] = [[], []];
    for (const position of columns.keys()) first.push(await timed(() => ask(position, [])));
    for (let call = 0; call < WARM_CALLS; call++)
      warm.push(await timed(() => ask(call % columns.length, [byValue((call + 1) % columns.length)])));
    report(`${name}, first`, first, aims.firstView);
    report(`${name}, warm`, warm, aims.warmView);
  }
}

async function timeExports({ client, onlooker, tableId }: Story): Promise<void> {
  const flagged = encodeURIComponent(JSON.stringify([{ kind: 'state', values: ['proposed'] }]));
  for (const [name, query] of [
    ['Export as CSV', 'format=csv'],
    ['Export a filtered view', `format=csv&facets=${flagged}`],
    ['Export as Parquet', 'format=parquet'],
  ]) {
    onlooker.begin(name);
    report(name, [await timed(() => client.download(tableId, query))]);
  }
}

async function timeAccepting({ client, onlooker, aims, tableId }: Story): Promise<void> {
  onlooker.begin('Review');
  report('Review’s patterns', [await timed(() => client.call('listPatterns', { tableId }))], aims.review);
  const { runId, version, patterns } = await client.call('listPatterns', { tableId });
  const [{ columnId, pattern, cellCount }] = patterns.toSorted((a, b) => b.cellCount - a.cellCount);
  const shown = { tableId, runId, columnId, pattern, order: 'typical' as const };
  report(
    'The largest one’s first page',
    [await timed(() => client.call('listProposals', shown))],
    aims.review,
  );
  onlooker.begin('Accepting a pattern');
  const decision = { ...writeOn(tableId, version), runId: runId ?? '', columnId, pattern };
  const ms = await timed(() => client.call('decideProposals', { ...decision, verdict: 'accept' }));
  report(`Accept ${cellCount.toLocaleString('en')} cells`, [ms]);
  report('The page after that', [await timed(() => client.openTable(tableId))], aims.afterAccepting);
  onlooker.begin('The runs that follow');
  await client.settled(tableId);
}

/** One person on a large table, from the upload to the export, while another reads its grid and a small table's. */
export async function timeLargeTable(client: Client, rows: number, dataFolder: string): Promise<void> {
  const [orders, aims] = [await readOrders(rows), aimsFor(rows)];
  const otherId = await client.importFile('Other', generateOrders(OTHER_ROWS).file);
  const { client: reader, userId } = await client.invite('Onlooker');
  const datasetIds: string[] = [];
  async function share(tableId: string) {
    const { dataset } = await client.call('getTable', { tableId });
    await client.call('setRoles', { datasetId: dataset.id, holder: { userId }, roles: { curator: true } });
    datasetIds.push(dataset.id);
  }
  await share(otherId);
  await client.settled(otherId);
  await reader.openTable(otherId);

  heading(`${rows.toLocaleString('en')} rows, ${Math.round(orders.file.size / 1e6)} MB`);
  const onlooker = new Onlooker(reader, dataFolder);
  async function stage<Result>(name: string, work: () => Promise<Result>, limitMs?: number) {
    onlooker.begin(name);
    const done = work();
    report(name, [await timed(() => done)], limitMs);
    return done;
  }
  try {
    onlooker.read('another table', otherId);
    const uploadId = await stage('The upload', () => client.upload('Large', orders.file));
    const tableId = await stage(
      'From then to the first page',
      async () => client.opened(await client.call('startImport', { uploadId, name: 'Large', settings: {} })),
      aims.firstPage,
    );
    await share(tableId);
    onlooker.read('this table', tableId);
    await stage('The first run', () => client.settled(tableId));
    const story = { client, onlooker, aims, tableId };
    await timeViews(story, orders);
    await stage('The columns’ small charts', () => client.call('getProfiles', { tableId }));

    onlooker.begin('Labelling');
    const { nextRow, withSave, waits } = await labelRows(client, tableId, orders);
    report('The next row to label', nextRow, aims.nextRow);
    report('Save a label and read the next row', withSave, aims.nextRow);
    report('Waiting for a row to be chosen', waits);
    await stage('The runs after the last label', () => client.settled(tableId));
    await sleep(1000);
    await timeAccepting(story);
    await timeExports(story);
  } finally {
    await onlooker.stop();
    onlooker.report({ pageMs: PAGE_MS, megabytes: aims.megabytes });
  }
  for (const datasetId of datasetIds) await client.call('deleteDataset', { datasetId });
}
