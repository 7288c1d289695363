import { setTimeout as sleep } from 'node:timers/promises';
import { FORMAT_NAMES, writeCsv } from '@emend/formats';
import { keepRows, rowsWhere, type Table, textsOf, valueAt, withWrites } from '@emend/table';
import { type Client, type Input, writeOn } from './client';
import { timeHeavyPattern } from './heavy-pattern';
import { type Timer, thirdOf, timerFor, until } from './heavy-times';
import { generateOrders } from './orders';
import { heading, PAGE } from './timings';

const EXPORT_AIMS: Record<string, number> = { xlsx: thirdOf(9.3), parquet: thirdOf(4.4) };
const SLOW_PATTERN = '(.?){300}[a-m].{20}';
const EMAILS = 20_000;

/** Of every hundred rows, one has gone, one is another record, and five have a new value in one cell. */
function nextFile(table: Table): Blob {
  const kept = rowsWhere(table.rowCount, (row) => row % 100 !== 7);
  const columns = table.columns.map((whole, position) => {
    const column = keepRows(whole, kept);
    const changes = (row: number) => row % 100 === 50 || (row % 20 === 3 && position === 1 + (row % 11));
    const writes = Array.from(rowsWhere(kept.length, changes), (row) => ({
      row,
      value: `${row}${valueAt(column, row)}`,
    }));
    return withWrites(column, writes);
  });
  return new Blob([...writeCsv({ ...table, columns, rowCount: kept.length })]);
}

async function timeReload(client: Client, time: Timer, tableId: string, first: Table): Promise<void> {
  const file = nextFile(first);
  const { version: from, columns } = await client.settled(tableId);
  const uploadId = await time('Upload the next file', () => client.upload('Next', file));
  async function reload() {
    const reload = { mapping: columns.map(({ id }) => id) };
    const started = await client.call('startReload', { tableId, uploadId, settings: {}, reload });
    const { error } = await until(async () => {
      const run = await client.call('getRun', started);
      return !run.isActive && run;
    });
    if (error) throw new Error(error);
    return client.call('readRows', { tableId, ...PAGE });
  }
  const { version: to } = await time('Load it, to the first page', reload, thirdOf(14));
  await time(
    'Compare across the load',
    () => client.call('compareVersions', { tableId, from, to }),
    thirdOf(7.4),
  );
  await client.settled(tableId);
}

/** One person asks for things that compute over whole columns, while another reads the grid. */
export async function timeHeavyRequests(client: Client, rows: number): Promise<void> {
  const { file, dirty } = generateOrders(rows);
  const tableId = await client.importFile('Heavy', file);
  const reader = await client.invite('Reader');
  const time = await timerFor(client, reader, tableId);
  const { columns, dataset } = await client.call('getTable', { tableId });

  heading(`Heavy requests on ${rows.toLocaleString('en')} rows`);
  await time('Nothing', () => sleep(2000));
  for (const format of FORMAT_NAMES)
    await time(
      `Export as ${format}`,
      () => client.download(tableId, `format=${format}`),
      EXPORT_AIMS[format],
    );
  async function findDuplicates() {
    await client.call('findDuplicates', { tableId });
    const { error } = await until(async () => {
      const { run } = await client.call('getDuplicates', { tableId });
      return run?.isActive === false && run;
    });
    if (error) throw new Error(error);
  }
  await time('Find duplicates', findDuplicates, thirdOf(17));

  const counts = dirty.columns.map((column) => textsOf(column).length);
  const widest = counts.indexOf(Math.max(...counts));
  const columnId = columns[widest].id;
  const fewer = counts.filter((count) => count <= rows / 2);
  const spelt = columns[counts.indexOf(Math.max(...fewer))].id;
  const place = { ...writeOn(tableId, 1), columnId, limit: 50 };
  await time('Spelling clusters', () =>
    client.call('listClusters', {
      ...place,
      columnId: spelt,
      similarity: 'twoSlips',
    }),
  );
  await time('Fix by example', () =>
    client.call('learnFix', { ...place, examples: [{ before: 'a1', after: 'a-1' }] }),
  );
  const fix: Input<'previewFix'>['fix'] = {
    kind: 'replace',
    find: '^(.)',
    replacement: '#$1',
    isPattern: true,
  };
  const { digest, cellCount } = await time('Preview a fix', () =>
    client.call('previewFix', { ...place, fix }),
  );
  const { version } = await time(
    `Apply it to ${cellCount.toLocaleString('en')} cells`,
    () => client.call('applyFix', { ...place, fix, digest }),
    thirdOf(9.7),
  );
  await time('The runs that follow', () => client.settled(tableId));
  await time('Compare versions', () => client.call('compareVersions', { tableId, from: 1, to: version }));
  await time('Export the changes', () => client.download(tableId, 'content=changes'));
  const { releaseId } = await time('Freeze a release', () =>
    client.call('freezeRelease', { tableId, name: 'First' }),
  );
  await time(
    'Its audit pack',
    () => client.download(tableId, `content=pack&release=${releaseId}`),
    thirdOf(8.6),
  );

  const rules = [
    { kind: 'pattern', column: columnId, pattern: '(.?){300}' },
    { kind: 'unique', columns: [columnId] },
    { kind: 'dependency', left: [columnId], right: spelt },
  ] satisfies Input<'saveRule'>['definition'][];
  await time('Save three rules', async () => {
    for (const definition of rules) await client.call('saveRule', { tableId, definition });
  });
  const edit = {
    ...writeOn(tableId, version),
    columnId,
    row: 0,
    value: `#${valueAt(dirty.columns[widest], 1)}`,
  };
  await time('Check an edit against them', () => client.call('checkEdit', edit));
  await time('Check one of 100,000 characters', () =>
    client.call('checkEdit', { ...edit, value: 'x'.repeat(100_000) }),
  );
  await client.call('setCell', edit);
  await time('Check the rules after the edit', () => client.call('listRules', { tableId }));
  await time('Offer to repeat the edit', () => client.call('offerFixes', { tableId, columnId }));
  await client.settled(tableId);
  await time('Preview undoing the fix', () => client.call('previewUndoChangeset', { tableId, version }));
  await timeReload(client, time, tableId, dirty);

  const emails = Array.from(
    { length: EMAILS },
    (_, row) => `${(row * 7919).toString(36)}.${row}@example.com`,
  );
  const small = await client.importFile('Emails', new Blob([['Email', ...emails].join('\n')]));
  const [{ id: column }] = (await client.settled(small)).columns;
  const definition = { kind: 'pattern', column, pattern: SLOW_PATTERN } as const;
  const { violations } = await time('A slow pattern rule on 20,000 emails', () =>
    client.call('previewRule', { tableId: small, definition }),
  );
  console.log(`  ${violations.error ?? 'It ran.'}`);
  await client.call('deleteDataset', { datasetId: dataset.id });
  await timeHeavyPattern(client, reader, rows);
}
