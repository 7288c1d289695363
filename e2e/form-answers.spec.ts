import { expect, test } from '@playwright/test';
import { press, setUpScenes, signal } from './steps/answers';
import { cellAt, panelOf } from './steps/cleaning';
import { checkScreen } from './steps/screen';
import { call } from './steps/set-up';
import { openCell } from './steps/team';

const onScene = setUpScenes('Hasty');

const dialogOf = (page) => page.getByRole('dialog');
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
    async fill({ page, worker }) {
      await page.goto('/people');
      await press(page, 'Invite');
      await dialogOf(page).getByLabel('Name').fill(`Guest of ${worker.id}`);
      await dialogOf(page).getByLabel('Email').fill(`guest-of-${worker.name}@example.test`);
      return dialogOf(page).getByRole('button', { name: 'Make the link' });
    },
    stored: async ({ ask, worker }) =>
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
