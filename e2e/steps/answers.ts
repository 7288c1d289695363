import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './account';
import { call, importCsv } from './set-up';
import { newPerson, setRoles } from './team';

const COLUMNS = ['Tree', 'Bird', 'Fish', 'Rock', 'Herb', 'Wind'];
const WORDS = 'alder birch cedar damson elder fennel ginger hazel indigo juniper kelp laurel maple'.split(
  ' ',
);

/** Each record is there twice, with a slip in its name. Each column has stray spaces in three rows, which is one pattern. */
const CSV = [
  ['Name', ...COLUMNS],
  ...Array.from({ length: 48 }, (_, row) => {
    const record = row % 24;
    const name = `${WORDS[record % 13]} ${WORDS[(5 * record) % 11]}wood${row < 24 ? '' : 's'}`;
    const word = (at) => WORDS[(record * (at + 2) + Math.floor(record / 7) * at) % 7];
    return [name, ...COLUMNS.map((_, at) => (row % 16 === at ? ` ${word(at)} ` : word(at)))];
  }),
].join('\n');

/** A new table, on which `worker` answers in `page` while the admin, in `admin`, works by requests. */
async function setScene(admin, page, worker) {
  const places = await importCsv(admin, 'Answers', CSV);
  const { datasetId } = places;
  const tableId = places.table.split('/')[2];
  await setRoles(admin, datasetId, worker.name, { curator: true, validator: true });
  const ask = (name, input = {}) => call(admin, name, { tableId, ...input });
  const columns = Object.fromEntries((await ask('getTable')).columns.map(({ title, id }) => [title, id]));
  const write = async (name, input) =>
    ask(name, { basedOn: (await ask('getTable')).version, idempotencyKey: randomUUID(), ...input });
  const finished = (name) =>
    expect.poll(async () => (await ask(name)).run.state, { intervals: [100] }).toBe('succeeded');
  await finished('getTable');

  let editCount = 0;
  return {
    ...places,
    page,
    columns,
    ask,
    write,
    finished,
    /** The summaries of the worker's changes, oldest first. */
    recorded: async () =>
      (await ask('listChangesets', { authorId: worker.id })).changesets
        .map(({ summary }) => summary)
        .reverse(),
    /** Its tasks go to the worker, who stands in its places as `me`. Ends on the first. */
    async openJob(kind, titles, placesFor, makeWork?) {
      const jobId = randomUUID();
      const cells = [{ tableId, columnIds: titles.map((title) => columns[title]), filter: [] }];
      const definition = { cells, labelRows: 0, ...placesFor({ kind: 'person', id: worker.id }) };
      await ask('startJob', { datasetId, jobId, name: 'Answers', definition });
      await makeWork?.();
      const claim = () => call(page, 'claimTask', { kind, jobId });
      await expect.poll(claim, { intervals: [100] }).not.toBeNull();
      await page.goto(`/work/${kind}?job=${jobId}`);
      return jobId;
    },
    /** The admin edits a cell that no question is about, the runs that follow end, and the page hears of it all. */
    async goOnMeanwhile(shown = page) {
      editCount += 1;
      await write('setCell', { columnId: columns.Name, row: 47, value: `edit ${editCount}` });
      await finished('getTable');
      if ((await ask('getDuplicates')).run) {
        await ask('findDuplicates');
        await finished('getDuplicates');
      }
      await catchUp(shown);
    },
  };

  /** As on coming back to the window, which spares the wait for its next poll. */
  async function catchUp(shown) {
    const seen = new Set();
    const [begin, end] = [(request) => seen.add(request), (request) => seen.delete(request)];
    shown.on('request', begin).on('requestfinished', end).on('requestfailed', end);
    await shown.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
    // One answer leads to further calls, so it takes several quiet looks.
    let quietCount = 0;
    await expect
      .poll(() => (quietCount = seen.size === 0 ? quietCount + 1 : 0), { intervals: [100] })
      .toBe(3);
  }
}

/** Sets up a spec file, and gives its `test`, which has a new `scene` each time. One person works on them all. */
export function setUpScenes(namePrefix: string) {
  test.use({ storageState: ADMIN_SESSION });
  test.setTimeout(120_000);

  let worker: { id: string; name: string; session: object };

  test.beforeAll(async ({ browser }, { workerIndex }) => {
    const admin = await (await browser.newContext({ storageState: ADMIN_SESSION })).newPage();
    const name = `${namePrefix}${workerIndex}`;
    const page = await newPerson(admin, browser, name);
    const { id } = (await call(admin, 'listPeople')).people.find((person) => person.name === name);
    worker = { id, name, session: await page.context().storageState() };
    for (const own of [admin, page]) await own.context().close();
  });

  return test.extend<{ scene: Awaited<ReturnType<typeof setScene>> & { worker: typeof worker } }>({
    async scene({ page: admin, browser }, use) {
      const context = await browser.newContext({ storageState: worker.session });
      await use({ ...(await setScene(admin, await context.newPage(), worker)), worker });
      await context.close();
    },
  });
}

/** Every reply comes late enough for a further press to come first. */
export const slowReplies = (page) =>
  page.route('**/internal/call/*', async (route) => {
    await new Promise((resolve) => setTimeout(resolve, 350));
    await route.fallback();
  });

/**
 * Presses these keys in turn, 50 ms apart, until what `pattern` finds on screen has changed, and five times more.
 * It runs in the page, whose timers keep their order however busy the machine is.
 */
export const drum = (page, keys, pattern) =>
  page.evaluate(
    async ([keys, pattern]) => {
      const shown = () => document.querySelector('main').textContent.match(pattern)?.[0];
      const first = shown();
      for (let turn = 0, left = 5; left > 0; turn++) {
        const [key, modifier] = keys[turn % keys.length].split('+').reverse();
        const code = key.length === 1 ? `Key${key.toUpperCase()}` : key;
        const init = {
          key,
          code,
          ctrlKey: modifier === 'Control',
          altKey: modifier === 'Alt',
          bubbles: true,
        };
        for (const type of ['keydown', 'keyup']) document.body.dispatchEvent(new KeyboardEvent(type, init));
        await new Promise((resolve) => setTimeout(resolve, 50));
        if (shown() && shown() !== first) left -= 1;
      }
    },
    [keys, pattern],
  );

export function signal() {
  let resolve = () => {};
  const promise = new Promise<void>((own) => (resolve = own));
  return { promise, resolve };
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();
