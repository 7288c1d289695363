import { setTimeout as sleep } from 'node:timers/promises';
import { FORMAT_NAMES } from '@emend/formats';
import { valueAt } from '@emend/table';
import { type Client, type Input, writeOn } from './client';
import { generateOrders } from './orders';
import { heading, PAGE, pagesDuring, report, timed } from './timings';

const PAGE_EVERY_MS = 50;
const SLOW_PATTERN = '(.?){300}[a-m].{20}';
const MOST_SPELLINGS = 100_000;
const EMAILS = 20_000;

/** One person asks for things that compute over whole columns, while another reads the grid. */
export async function timeHeavyRequests(client: Client, rows: number): Promise<void> {
  const { file, dirty } = generateOrders(rows);
  const tableId = await client.importFile('Heavy', file);
  const { columns, dataset } = await client.settled(tableId);
  const { client: reader, userId } = await client.invite('Reader');
  await client.call('setRoles', { datasetId: dataset.id, holder: { userId }, roles: { curator: true } });
  await reader.call('readRows', { tableId, ...PAGE });

  async function time<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const asked = work();
    const taken = timed(() => asked);
    // A little longer, so that even a quick request meets a page.
    const pages = await pagesDuring(
      reader,
      tableId,
      taken.then(() => sleep(2 * PAGE_EVERY_MS)),
      PAGE_EVERY_MS,
    );
    report(name, [await taken]);
    report('  a page meanwhile', pages);
    return asked;
  }

  heading(`Heavy requests on ${rows.toLocaleString('en')} rows`);
  await time('Nothing', () => sleep(2000));
  for (const format of FORMAT_NAMES)
    await time(`Export as ${format}`, () => client.download(tableId, `format=${format}`));

  const counts = dirty.columns.map(({ values }) => values.length);
  const widest = counts.indexOf(Math.max(...counts));
  const columnId = columns[widest].id;
  const spelt = columns[counts.indexOf(Math.max(...counts.filter((count) => count <= MOST_SPELLINGS)))].id;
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
  const { version } = await time(`Apply it to ${cellCount.toLocaleString('en')} cells`, () =>
    client.call('applyFix', { ...place, fix, digest }),
  );
  await time('The runs that follow', () => client.settled(tableId));
  await time('Compare versions', () => client.call('compareVersions', { tableId, from: 1, to: version }));
  await time('Export the changes', () => client.download(tableId, 'content=changes'));
  const { releaseId } = await time('Freeze a release', () =>
    client.call('freezeRelease', { tableId, name: 'First' }),
  );
  await time('Its audit pack', () => client.download(tableId, `content=pack&release=${releaseId}`));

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
}
