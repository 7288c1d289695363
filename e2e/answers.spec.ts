import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { drum, setScene, signal, slowReplies } from './steps/answers';
import {
  answer,
  cellAt,
  moveToField,
  openTab,
  panelOf,
  rowHeading,
  shownRow,
  whenAsked,
} from './steps/cleaning';
import { checkScreen } from './steps/screen';
import { call } from './steps/set-up';
import { newPerson, openCell, taskOf } from './steps/team';

test.use({ storageState: ADMIN_SESSION });
test.setTimeout(120_000);

let worker: { id: string; name: string; session: object };

test.beforeAll(async ({ browser }, { workerIndex }) => {
  const admin = await (await browser.newContext({ storageState: ADMIN_SESSION })).newPage();
  const name = `Quick${workerIndex}`;
  const page = await newPerson(admin, browser, name);
  const { id } = (await call(admin, 'listPeople')).people.find((person) => person.name === name);
  worker = { id, name, session: await page.context().storageState() };
  for (const own of [admin, page]) await own.context().close();
});

const onScene = test.extend<{ scene: Awaited<ReturnType<typeof setScene>> }>({
  async scene({ page: admin, browser }, use) {
    const context = await browser.newContext({ storageState: worker.session });
    await use(await setScene(admin, await context.newPage(), worker));
    await context.close();
  },
});

const UNTIDY = ['Tree', 'Bird', 'Fish', 'Rock', 'Herb', 'Wind'];
const FROM_REVIEW = [{ kind: 'program', id: 'review' }];
const PROPOSED = { detectors: FROM_REVIEW, repairers: FROM_REVIEW };
const rowOf = (number) => Number(number) - 1;
const untidyRows = (title) => [0, 16, 32].map((row) => row + UNTIDY.indexOf(title));

async function keepCells({ write, ask, columns }, title, rows) {
  for (const row of rows) {
    const cell = { columnId: columns[title], row };
    await write('setCell', { ...cell, value: (await ask('getCell', cell)).value });
  }
}

const PATTERN_TASK = {
  asks: new RegExp(`cells in (${UNTIDY.join('|')})`),
  keys: ['y', 'n'],
  button: /^Accept/,
  notice: 'Somebody else has answered',
};

/**
 * The screens that ask one question after another. `asks` finds on screen what the question is about, `records` is
 * what its first key then leaves in the history, and `overtake` has somebody else answer it.
 */
const QUESTIONS = {
  Label: {
    open: ({ page, table }) => page.goto(`${table}/label`),
    asks: /^Row (\d+)/,
    keys: ['Control+Enter', 's'],
    button: /^Save/,
    records: (row) => `^Labelled row ${row}:`,
    overtake: ({ write }, row) =>
      write('labelRow', { row: rowOf(row), cells: Array(7).fill({ kind: 'wrong' }) }),
    notice: 'labelled meanwhile',
  },
  Review: {
    open: ({ page, table }) => page.goto(`${table}/review`),
    asks: /cells? in (\w+), with/,
    keys: ['y', 'n'],
    button: /^Accept \d/,
    records: (title) => `^Accepted .* in ${title}:`,
    async overtake({ ask, write, columns }, title) {
      const { runId, patterns } = await ask('listPatterns');
      for (const { columnId, pattern } of patterns)
        if (columnId === columns[title])
          await write('decideProposals', { runId, columnId, pattern, verdict: 'reject' });
    },
    notice: 'Test Admin has decided these cells',
  },
  Duplicates: {
    async open({ page, table, ask, finished }) {
      await ask('findDuplicates');
      await finished('getDuplicates');
      await page.goto(`${table}/duplicates`);
    },
    asks: /ColumnRow (\d+)Row (\d+)/,
    keys: ['y', 'n'],
    button: /^Same/,
    records: (a, b) => `^Linked rows ${a} and ${b}$`,
    overtake: ({ write }, ...rows) => write('answerPair', { rows: rows.map(rowOf), answer: 'different' }),
    notice: 'these rows are kept apart',
  },
  'A repair task': {
    open: ({ openJob, write, columns }) =>
      openJob(
        'repair',
        ['Name'],
        (me) => ({ detectors: [{ kind: 'anyone' }], repairers: [me] }),
        async () => {
          for (let row = 0; row < 6; row++) await write('reportCell', { columnId: columns.Name, row });
        },
      ),
    asks: /Name be in row (\d+)/,
    keys: ['k', 'u'],
    button: /^Keep as it is/,
    records: (row) => `^Confirmed Name in row ${row}$`,
    overtake: (scene, row) => keepCells(scene, 'Name', [rowOf(row)]),
    notice: 'Somebody else has answered',
  },
  'A validation task': {
    open: ({ openJob }) => openJob('validate', ['Name'], (me) => ({ validators: [me] })),
    asks: /Is Name in row (\d+) right/,
    keys: ['y', 'n'],
    button: /^It is right/,
    records: (row) => `^Confirmed Name in row ${row}$`,
    overtake: ({ write, columns }, row) =>
      write('judgeCells', { row: rowOf(row), columnIds: [columns.Name], isOldWrong: false }),
    notice: 'Somebody else has answered',
  },
  'A pattern to repair': {
    ...PATTERN_TASK,
    open: ({ openJob }) =>
      openJob('repair', UNTIDY, (me) => ({ ...PROPOSED, repairers: [...FROM_REVIEW, me] })),
    records: (title) => `^Accepted 3 repairs in ${title}$`,
    overtake: (scene, title) => keepCells(scene, title, untidyRows(title)),
  },
  'A pattern to validate': {
    ...PATTERN_TASK,
    open: ({ openJob }) => openJob('validate', UNTIDY, (me) => ({ ...PROPOSED, validators: [me] })),
    records: () => '^Validated the repair of 3 cells',
    async overtake({ write, columns }, title) {
      for (const row of untidyRows(title))
        await write('judgeCells', { row, columnIds: [columns[title]], isOldWrong: false });
    },
  },
};

for (const [name, screen] of Object.entries(QUESTIONS)) {
  onScene(`${name} takes one answer to each question that was seen`, async ({ scene }) => {
    const { page } = scene;
    const [yes] = screen.keys;
    const button = page.getByRole('button', { name: screen.button });
    const shown = async () => (await page.getByRole('main').textContent()).match(screen.asks)?.slice(1);
    const expected = [];
    // A skip leaves no trace in the history.
    const skips = [];
    page.on('request', (request) => request.url().endsWith('/skipRow') && skips.push(request.postData()));
    async function answerOnce(give) {
      await expect(button).toBeEnabled();
      const about = await shown();
      await give(about);
      expected.push(expect.stringMatching(screen.records(...about)));
      await expect.poll(shown).not.toEqual(about);
      await expect(button).toBeEnabled();
      await expect.poll(scene.recorded).toEqual(expected);
      expect(skips).toEqual([]);
    }
    await screen.open(scene);

    await test.step('a key pressed again and again', () =>
      answerOnce(async () => {
        await drum(page, [yes], screen.asks);
        await expect(page.getByText(/^Not counted/)).toBeVisible();
      }));
    await test.step('a double click', () => answerOnce(() => button.dblclick({ delay: 60 })));
    await test.step('two different keys, with slow replies', async () => {
      await slowReplies(page);
      await answerOnce(() => drum(page, screen.keys, screen.asks));
      await page.unrouteAll({ behavior: 'wait' });
    });
    await test.step('a run ends, and the key is held down', () =>
      answerOnce(async (about) => {
        await scene.goOnMeanwhile();
        expect(await shown()).toEqual(about);
        const held = yes.split('+');
        for (const key of held) await page.keyboard.down(key);
        await expect.poll(shown).not.toEqual(about);
        await expect(button).toBeEnabled();
        await page.keyboard.down(held.at(-1));
        for (const key of held) await page.keyboard.up(key);
      }));
    await test.step('somebody else answers first', async () => {
      const about = await shown();
      await screen.overtake(scene, ...about);
      await scene.goOnMeanwhile();
      await expect(page.getByText(screen.notice)).toBeVisible();
      await page.keyboard.press(yes);
      await scene.goOnMeanwhile();
      // A label is sent in the background, so its row leaves, and the refusal is told.
      if (name === 'Label')
        await expect(page.getByText(`Your label of row ${about} was not saved`)).toBeVisible();
      else expect(await shown()).toEqual(about);
      expect(await scene.recorded()).toEqual(expected);
    });
  });
}

const dialogOf = (page) => page.getByRole('dialog');
const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();
const names = (items) => items.map(({ name }) => name);

/** Whatever takes one answer. `fill` returns the button that sends it, or else `keys` do. `stored` is what the server has. */
const FORMS = {
  'the panel’s proposal': {
    fill: ({ page, table }) => openCell(page, table, 0, 1),
    keys: ['Alt+y', 'Alt+n', 'Alt+k'],
    expected: [/^Accepted 1 repair in Tree/],
  },
  'the panel’s verdict': {
    async fill({ page, table, write, columns }) {
      await write('setCell', { columnId: columns.Name, row: 1, value: 'larch' });
      await openCell(page, table, 1, 0);
    },
    keys: ['Alt+y', 'Alt+n', 'Alt+y'],
    expected: [/^Validated the repair of Name in row 2/],
  },
  'a grid edit': {
    async fill({ page, table }) {
      await openCell(page, table, 2, 0);
      await page.keyboard.type('Denver');
    },
    keys: ['Enter', 'Enter'],
    expected: [/^Edited Name in row 3/],
    shows: ({ page }) => expect(cellAt(page, 2, 0)).toHaveText('Denver'),
  },
  'a bulk fix': {
    async fill({ page, table }) {
      await openCell(page, table, 3, 0);
      await press(page, 'Fix in bulk');
      await page.getByRole('menuitem', { name: 'Find and replace' }).click();
      await dialogOf(page).getByLabel('Find', { exact: true }).fill('woods');
      await dialogOf(page).getByLabel('Replace with').fill('woodss');
      return dialogOf(page).getByRole('button', { name: /^Change [1-9]/ });
    },
    expected: [/woods/],
  },
  'a report': {
    async fill({ page, table }) {
      await openCell(page, table, 4, 2);
      await press(page, 'Report');
      await page.getByLabel('What is wrong?').fill('Not a bird');
      return dialogOf(page).getByRole('button', { name: 'Report' });
    },
    expected: [/^Reported Bird in row 5/],
  },
  'a comment': {
    async fill({ page, table }) {
      await openCell(page, table, 5, 0);
      await page.getByRole('textbox', { name: 'Comment' }).fill('Ask the depot');
      return panelOf(page).getByRole('button', { name: 'Send', exact: true });
    },
    stored: async ({ ask, columns }) =>
      (await ask('getCell', { columnId: columns.Name, row: 5 })).comments.map(({ text }) => text),
    expected: [/^Ask the depot$/],
  },
  'a dispute': {
    async fill(scene) {
      const { page, ask, dataset, columns } = scene;
      scene.rule = await ask('saveRule', { definition: { kind: 'unique', columns: [columns.Wind] } });
      await page.goto(`${dataset}/rules/${scene.rule.ruleId}`);
      await press(page, 'Dispute');
      await page.getByRole('checkbox').first().check();
      await page.getByRole('button', { name: /^Dispute with/ }).click();
      await page.getByLabel('What is wrong with it?').fill('Winds repeat');
      return dialogOf(page).getByRole('button', { name: 'Send' });
    },
    stored: async ({ ask, rule }) => (await ask('getRule', rule)).disputes.map(({ note }) => note),
    expected: [/^Winds repeat$/],
  },
  'an API key': {
    async fill({ page }) {
      await page.goto('/api-keys');
      await press(page, 'New key');
      await dialogOf(page).getByLabel('Name').fill('Doubled');
      return dialogOf(page).locator('[type=submit]');
    },
    stored: async ({ page }) => names(await call(page, 'listApiKeys')),
    expected: [/^Doubled$/],
    shows: ({ page }) => expect(page.getByRole('figure', { name: 'Key', exact: true })).toBeVisible(),
  },
  'an invitation': {
    isAdmins: true,
    async fill({ page }) {
      await page.goto('/people');
      await press(page, 'Invite');
      await dialogOf(page).getByLabel('Name').fill(`Guest of ${worker.id}`);
      await dialogOf(page).getByLabel('Email').fill(`guest-of-${worker.name}@example.test`);
      return dialogOf(page).getByRole('button', { name: 'Make the link' });
    },
    stored: async ({ ask }) =>
      names((await ask('listPeople')).people).filter((name) => name.endsWith(worker.id)),
    expected: [/^Guest/],
    shows: ({ page }) => expect(dialogOf(page).getByLabel('Link')).toHaveValue(/^http/),
  },
  'a release': {
    isAdmins: true,
    async fill({ page, table }) {
      await page.goto(`${table}/releases`);
      await press(page, 'Freeze a release');
      await dialogOf(page).getByLabel('Name').fill('May');
      return dialogOf(page).getByRole('button', { name: 'Freeze' });
    },
    stored: async ({ ask }) => names((await ask('listReleases')).releases),
    expected: [/^May$/],
  },
};

onScene(
  'every form records one answer, however it is pressed and whatever happens while it is open',
  async ({ scene: workers, page: admin }) => {
    test.setTimeout(240_000);
    for (const [name, form] of Object.entries(FORMS)) {
      await test.step(name, async () => {
        const scene = { ...workers, page: form.isAdmins ? admin : workers.page };
        const { page } = scene;
        const earlierCount = (await scene.recorded()).length;
        const stored = form.stored ?? (async () => (await scene.recorded()).slice(earlierCount));
        const expected = form.expected.map((pattern) => expect.stringMatching(pattern));
        const button = await form.fill(scene);
        await scene.goOnMeanwhile(page);
        // The replies wait for the last press.
        const pressed = signal();
        if (button) await expect(button).toBeEnabled();
        await page.route('**/internal/call/*', (route) => pressed.promise.then(() => route.fallback()));
        await button?.dblclick();
        for (const key of form.keys ?? ['Enter']) await page.keyboard.press(key);
        pressed.resolve();
        await page.unrouteAll({ behavior: 'wait' });
        await expect.poll(() => stored(scene)).toEqual(expected);
        await scene.goOnMeanwhile(page);
        await form.shows?.(scene);
        expect(await stored(scene)).toEqual(expected);
        await expect(page.locator('[data-sonner-toast][data-type=error]')).toHaveCount(0);
      });
    }
  },
);

onScene(
  'unticked cells are kept and stay open, and an undone pattern returns to its place',
  async ({ scene }) => {
    const { page, table } = scene;
    await page.goto(`${table}/review`);
    const patterns = page.getByRole('navigation', { name: 'Patterns' }).getByRole('listitem');
    const order = async () =>
      (await patterns.allInnerTexts()).map((text) => UNTIDY.find((title) => text.includes(title)));
    await whenAsked(page);
    const before = await order();
    await answer(page, 'y');
    await expect.poll(order).toEqual(before.slice(1));
    await page.keyboard.press('Control+z');
    await expect.poll(order).toEqual(before);

    const open = () => patterns.filter({ hasText: 'Fish' }).getByRole('button').click();
    const boxes = page.getByRole('checkbox', { name: /^Include row/ });
    await open();
    await page.getByRole('checkbox', { name: 'Include row 3', exact: true }).uncheck();
    for (const leave of [
      () => page.keyboard.press('j'),
      () =>
        openTab(page, 'History')
          .then(() => page.waitForURL(/history/))
          .then(() => openTab(page, 'Review')),
      () => page.reload(),
    ]) {
      await leave();
      await open();
      await expect(boxes.and(page.locator('[aria-checked=false]'))).toHaveAccessibleName('Include row 3');
    }
    await page.getByRole('button', { name: /^Accept all/ }).click();
    await dialogOf(page).getByRole('button', { name: 'Accept 17' }).click();
    await expect.poll(async () => (await scene.recorded()).at(-1)).toMatch(/^Accepted 17 sure/);
    expect((await scene.ask('getCell', { columnId: scene.columns.Fish, row: 2 })).status).toBe('proposed');
  },
);

onScene('a label outlives another tab, a reload and a save that fails after leaving', async ({ scene }) => {
  const { page, table } = scene;
  await page.goto(`${table}/label`);
  const row = await shownRow(page);
  const visitHistory = () => openTab(page, 'History').then(() => page.waitForURL(/history/));
  async function expectKept() {
    await expect(rowHeading(page)).toHaveText(`Row ${row + 1}`);
    await expect(page.getByRole('button', { name: 'Save with 1 error' })).toBeEnabled();
  }
  await moveToField(page, 0);
  await page.keyboard.press('e');
  await page.getByRole('textbox').fill('larch');
  await visitHistory();
  await openTab(page, 'Label');
  await expectKept();
  await page.reload();
  await expectKept();

  const left = signal();
  const refusal = { status: 500, json: { code: 'fault', message: 'Something went wrong.' } };
  await page.route('**/labelRow', (route) => left.promise.then(() => route.fulfill(refusal)));
  await answer(page, 'Control+Enter');
  await visitHistory();
  left.resolve();
  await expect(page.getByText(`The label of row ${row + 1} was not saved`)).toBeVisible();
  await page.unrouteAll();
  await openTab(page, 'Label');
  await expectKept();
  await checkScreen(page);

  // This time it arrives, and a reload comes before its reply.
  await page.route('**/labelRow', (route) => route.fetch());
  await answer(page, 'Control+Enter');
  await expect.poll(scene.recorded).toEqual([`Labelled row ${row + 1}: 1 error`]);
  await page.reload();
  await expect(rowHeading(page)).not.toHaveText(`Row ${row + 1}`);
  await expect(page.getByText('was not saved')).toBeHidden();
  expect((await scene.ask('getCell', { columnId: scene.columns.Name, row })).value).toBe('larch');
});

onScene('an open task notices a pause, a cancellation and a hidden column', async ({ scene }) => {
  const { page, ask, columns } = scene;
  const open = () => scene.openJob('validate', ['Name'], (me) => ({ validators: [me] }));
  const jobId = await open();
  await whenAsked(page);
  for (const state of ['paused', 'running', 'cancelled']) {
    await ask('setJobState', { jobId, state });
    if (state === 'running') await whenAsked(page);
    else {
      await expect(taskOf(page)).toContainText(`job has been ${state}`);
      await page.keyboard.press('y');
    }
  }
  await checkScreen(page);
  await page.getByRole('button', { name: 'Next task' }).click();
  await expect(page.getByText('Nothing left to validate')).toBeVisible();

  await open();
  await whenAsked(page);
  const hiddenFrom = ['curator', 'validator', 'dataUser'];
  await ask('setColumn', { columnId: columns.Name, isProtected: false, hiddenFrom });
  await expect(page.getByText('no longer shown to you')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('wood');
  expect(await scene.recorded()).toEqual([]);
});

onScene(
  'a cell’s proposal stays when a run takes it back, and a key for a cell that is loading is refused aloud',
  async ({ scene }) => {
    const { page, table } = scene;
    await openCell(page, table, 0, 1);
    const loaded = signal();
    await page.route('**/getCell', (route) => loaded.promise.then(() => route.fallback()));
    await cellAt(page, 1, 2).click();
    await expect(panelOf(page)).toHaveAttribute('aria-busy', 'true');
    await page.keyboard.press('Alt+y');
    await expect(page.getByText(/^Not counted/)).toBeVisible();
    loaded.resolve();
    await expect(panelOf(page)).toContainText('row 2');

    // With no labels, this method proposes nothing.
    await scene.ask('startRun', { method: 'raha-baran' });
    await expect(panelOf(page)).toContainText('no longer proposes this');
    await checkScreen(page);
    await page.keyboard.press('Alt+y');
    await expect.poll(scene.recorded).toEqual([expect.stringMatching(/^Accepted 1 repair in Bird/)]);
  },
);

onScene('two rows are linked by hand, after a look at both', async ({ scene }) => {
  const { page, table } = scene;
  await page.goto(`${table}/duplicates`);
  await press(page, 'Link two rows…');
  await page.getByLabel('Row', { exact: true }).fill('2');
  await page.getByLabel('Other row').fill('49');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-sonner-toast]')).toContainText(/row/i);
  await page.getByLabel('Other row').fill('9');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Pair' })).toContainText('Row 9');
  await answer(page, 'y');
  await expect(page.getByRole('region', { name: 'Linked rows' })).toBeVisible();
  await checkScreen(page);
  expect(await scene.recorded()).toEqual(['Linked rows 2 and 9']);
});
