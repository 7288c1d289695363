import { expect, test } from '@playwright/test';
import { drum, press, setUpScenes, signal, slowReplies } from './steps/answers';
import { answer, moveToField, openTab, rowHeading, shownRow, whenAsked } from './steps/cleaning';
import { checkScreen } from './steps/screen';
import { taskOf } from './steps/team';

const onScene = setUpScenes('Quick');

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
    await page.getByRole('dialog').getByRole('button', { name: 'Accept 17' }).click();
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

onScene('a half-typed repair outlives a reload, and goes once it is saved', async ({ scene }) => {
  const { page } = scene;
  await QUESTIONS['A repair task'].open(scene);
  await answer(page, 'e');
  const field = page.getByRole('textbox', { name: 'Right value' });
  await field.fill('lar');
  await page.reload();
  await expect(field).toHaveValue('lar');
  await field.fill('larch');
  await answer(page, 'Enter');
  await expect.poll(async () => (await scene.recorded()).at(-1)).toMatch(/Name in row/);
  await expect(field).toBeHidden();
  expect(await page.evaluate(() => sessionStorage.getItem('emend.drafts'))).not.toContain('lar');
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
