import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom, valueAt } from '@emend/table';
import type { View } from '../../packages/core/src/platform/table/view';
import type { Benchmark } from '../tables';
import { type Client, writeOn } from './client';
import { generateOrders, labelRows } from './orders';
import { heading, PAGE, pagesDuring, report, timed } from './timings';

const CALLS = 40;

/** Each call asks for something new, after one to each column that lets the server index it. */
async function timeViews(client: Client, tableId: string, { dirty }: Benchmark): Promise<void> {
  const { columns, rowCount } = await client.call('getTable', { tableId });
  const random = seededRandom(1);
  const someRow = () => Math.floor(random() * rowCount);
  const byValue = (position: number): View['facets'][number] => ({
    kind: 'value',
    columnId: columns[position].id,
    values: [valueAt(dirty.columns[position], someRow()), `${random()}`],
    exclude: random() < 0.5,
  });
  const page = (view: Partial<View>) => client.call('readRows', { tableId, view, ...PAGE });
  const cases: Record<string, (position: number) => Promise<unknown>> = {
    'A page': () => client.call('readRows', { tableId, ...PAGE, offset: someRow() }),
    'A filter by value': (position) => page({ facets: [byValue(position)] }),
    'A filter by state': (position) =>
      page({ facets: [byValue(position), { kind: 'state', values: ['proposed'] }] }),
    'A facet by value': (position) =>
      client.call('countColumnFacet', {
        tableId,
        columnId: columns[position].id,
        by: 'value',
        limit: 50,
        view: { facets: [byValue((position + 1) % columns.length)] },
      }),
    'A facet by shape': (position) =>
      client.call('countColumnFacet', {
        tableId,
        columnId: columns[position].id,
        by: 'shape',
        limit: 50,
        view: { facets: [byValue(position)] },
      }),
    'A sort': (position) =>
      page({ facets: [byValue(position)], sort: { columnId: columns[position].id, descending: true } }),
    'A search': (position) => page({ search: valueAt(dirty.columns[position], someRow()).slice(-8) || 'x' }),
  };
  for (const [name, ask] of Object.entries(cases)) {
    const times = [];
    for (let call = 0; call < columns.length + CALLS; call++)
      times.push(await timed(() => ask(call % columns.length)));
    report(`${name}, first`, times.slice(0, columns.length));
    report(`${name}, warm`, times.slice(columns.length), 100);
  }
}

/** One person on a large table, from the upload to the review. */
export async function timeLargeTable(client: Client, rows: number): Promise<void> {
  const orders = generateOrders(rows);
  heading(`${rows.toLocaleString('en')} rows, ${Math.round(orders.file.size / 1e6)} MB`);
  let tableId = '';
  report(
    'Upload and import, to the first page',
    [await timed(async () => (tableId = await client.importFile('Large', orders.file)))],
    60_000,
  );
  report('The first run', [await timed(() => client.settled(tableId))]);

  const { nextRow, withSave, waits } = await labelRows(client, tableId, orders);
  report('The next row to label', nextRow, 200);
  report('Save a label and read the next row', withSave, 200);
  report('Waiting for a row to be chosen', waits);
  report(
    'A page, while runs work and publish',
    await pagesDuring(
      client,
      tableId,
      client.settled(tableId).then(() => sleep(1000)),
    ),
  );
  await timeViews(client, tableId, orders);

  report('Review’s patterns', [await timed(() => client.call('listPatterns', { tableId }))], 1000);
  const { runId, version, patterns } = await client.call('listPatterns', { tableId });
  const [{ columnId, pattern, cellCount }] = patterns.toSorted((a, b) => b.cellCount - a.cellCount);
  const shown = { tableId, runId, columnId, pattern, order: 'typical' as const };
  report('The largest one’s first page', [await timed(() => client.call('listProposals', shown))], 1000);
  const decision = {
    ...writeOn(tableId, version),
    runId: runId ?? '',
    columnId,
    pattern,
    verdict: 'accept' as const,
  };
  const accepting = timed(() => client.call('decideProposals', decision));
  const pages = await pagesDuring(client, tableId, accepting);
  report(`Accept ${cellCount.toLocaleString('en')} cells`, [await accepting], 5000);
  report('A page meanwhile', pages);
  report('The first page afterwards', [await timed(() => client.call('readRows', { tableId, ...PAGE }))]);
  await client.call('deleteDataset', { datasetId: (await client.call('getTable', { tableId })).dataset.id });
}
