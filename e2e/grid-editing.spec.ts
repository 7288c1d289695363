import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, panelOf } from './steps/cleaning';
import { gridInputOf } from './steps/keyboard';
import { checkScreen } from './steps/screen';
import { call, openCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION, permissions: ['clipboard-read', 'clipboard-write'] });

const TOWNS = 'town,kilos,note\nAyr,1,x\nEly,2,x\nRye,3,x\nYork,4,x\n';

const tableIdOf = (page) => new URL(page.url()).pathname.split('/')[2];
const editorOf = (page) => page.getByRole('textbox', { name: 'New value' });

/** What the server holds, and not what the grid shows meanwhile. */
async function stored(page, fromRow = 0) {
  const { items } = await call(page, 'listRows', { tableId: tableIdOf(page), fromRow, limit: 4 });
  return items.map(({ cells }) => cells.map(({ value }) => value).join());
}
const expectStored = (page, rows, fromRow?) => expect.poll(() => stored(page, fromRow)).toEqual(rows);

/** Presses what is in braces, and types the rest. */
async function keys(page, script) {
  for (const [, key, text] of script.matchAll(/\{(.+?)\}|([^{]+)/g))
    await (key ? page.keyboard.press(key) : page.keyboard.type(text));
}

/** Keeps these calls waiting until the function that it returns is called. */
async function holdCalls(page, names) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(new RegExp(`/internal/call/(${names})$`), (route) =>
    released.then(() => route.continue()),
  );
  return release;
}

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('Control+v');
}

test('cells are typed over, opened, left and cleared as in a spreadsheet', async ({ page, context }) => {
  await openCsv(page, 'typed', TOWNS);
  await keys(page, 'Denver?');
  await checkScreen(page);
  await keys(page, '{Tab}.5{Enter}dropped{Escape}{F2}{ArrowLeft}s{Enter}a{ArrowRight}{Delete}');
  await cellAt(page, 3, 0).dblclick();
  await keys(page, '{Shift+Enter}shire');
  await cellAt(page, 0, 2).click();
  await keys(page, '{Enter}{Enter}last{Tab}Ripon{Control+Enter}');
  await expectStored(page, ['Denver?,.5,x', 'Elsy,2,last', 'Ripon,,x', 'York\nshire,4,x']);
  expect((await call(page, 'getTable', { tableId: tableIdOf(page) })).counts.confirmed).toBe(0);

  await test.step('an input method keeps its first stroke, and its own Enter', async () => {
    const browser = await context.newCDPSession(page);
    const compose = (text) =>
      browser.send('Input.imeSetComposition', {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      });
    await compose('t');
    await compose('とう');
    await browser.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Enter',
      windowsVirtualKeyCode: 229,
    });
    await page.keyboard.insertText('東京');
    await expect(editorOf(page)).toHaveValue('東京');
    await keys(page, '{Enter}');
    await compose('´');
    await page.keyboard.insertText('É');
    await keys(page, 'vry{Enter}');
    await expectStored(page, ['Denver?,.5,x', 'Elsy,2,last', '東京,,x', 'Évry,4,x']);
  });
});

test('no letter is a command, and the commands have keys of their own', async ({ page }) => {
  await openCsv(page, 'commands', 'town,kilos\nAyr,1 kg\nEly,2\nRye,1 kg\nYork,4\n');
  await keys(page, '{ArrowRight}1{Enter}');
  await expect(panelOf(page)).toContainText('Also change the 1 identical cell');
  for (const letter of 'axcerfynE.?') {
    await keys(page, letter);
    await expect(editorOf(page)).toHaveValue(letter);
    await keys(page, '{Escape}');
  }
  await expect(panelOf(page)).toHaveAttribute('aria-busy', 'false');
  for (const [key, name] of [
    ['Alt+a', /^Change identical/],
    ['Alt+r', /^Report kilos/],
    ['Control+/', 'Keyboard shortcuts'],
  ]) {
    await page.keyboard.press(key);
    await expect(page.getByRole('dialog', { name })).toBeVisible();
    await checkScreen(page);
    await keys(page, '{Escape}');
    await expect(gridInputOf(page)).toBeFocused();
  }
  await keys(page, '{Alt+k}');
  await expect(page.getByText('Confirmed kilos in row 2')).toBeVisible();
  await keys(page, '{Alt+q}york{Enter}');
  await expect(page.getByText('1 of 4 rows')).toBeVisible();
  await expect(gridInputOf(page)).toBeFocused();
});

test('Ctrl+Z undoes on a German keyboard, and on a Russian one', async ({ page, context }) => {
  await openCsv(page, 'layouts', TOWNS);
  const browser = await context.newCDPSession(page);
  const CTRL = 2;
  await keys(page, 'Ulm{Enter}Omsk{Enter}');
  for (const [key, code, first] of [
    ['z', 'KeyY', 'Ulm'],
    ['я', 'KeyZ', 'Ayr'],
  ]) {
    for (const type of ['rawKeyDown', 'keyUp'])
      await browser.send('Input.dispatchKeyEvent', { type, key, code, modifiers: CTRL });
    await expect(page.getByText(/^Undid/).first()).toBeVisible();
    await expectStored(page, [`${first},1,x`, 'Ely,2,x', 'Rye,3,x', 'York,4,x']);
  }
});

test('typing waits for no reply, and an undo waits for the typing', async ({ page }) => {
  const long = 'long '.repeat(60);
  const rows = Array.from({ length: 400 }, (_, row) => `${row === 1 ? long : `t${row}`},${row}`);
  await openCsv(page, 'slow', ['town,kilos', ...rows].join('\n'));
  const release = await holdCalls(page, 'setCell|getCell|readRows|findRowsSeen');
  await keys(page, 'Denvr{Enter}{F2}end{Enter}{ArrowUp}{ArrowUp}{F2}{Backspace}er{Enter}');
  await expect(cellAt(page, 0, 0)).toHaveText('Denver');
  await keys(page, '{Control+End}{ArrowUp}{F2}0{Tab}Reno{Tab}oops{Enter}{Control+z}');
  release();
  await expect(page.getByText(/^Undid/)).toBeVisible();
  await expectStored(page, ['Denver,0', `${long}end,1`, 't2,2', 't3,3']);
  await expectStored(page, ['t398,3980', 'Reno,399'], 398);
  await expect(cellAt(page, 399, 1)).toHaveText('399');
});

test('a report begun before its cell has loaded is not typed into the cell', async ({ page }) => {
  await openCsv(page, 'early', TOWNS);
  const imported = await stored(page);
  const release = await holdCalls(page, 'getCell');
  await keys(page, '{ArrowDown}{Alt+r}wrong{Enter}');
  release();
  await expect(page.getByRole('dialog', { name: 'Report town in row 2' })).toBeVisible();
  await expect(page.getByLabel('What is wrong?')).toBeFocused();
  await keys(page, '{Escape}');
  await expect(gridInputOf(page)).toBeFocused();
  expect(await stored(page)).toEqual(imported);
});

test('a save that moves its row does not move the typing to another', async ({ page }) => {
  await openCsv(page, 'sorted', TOWNS);
  await page.getByRole('searchbox').fill('x');
  await page.getByTitle('Sort by town').click();
  await expect(page.getByRole('button', { name: 'Report these' })).toBeEnabled();
  await cellAt(page, 0, 0).click();
  await keys(page, 'Zug{Enter}');
  await expect(cellAt(page, 3, 0)).toHaveText('Zug');
  // A run that ends meanwhile has the rows read again too.
  const reread = page.waitForResponse(
    async (reply) => reply.url().endsWith('readRows') && (await reply.json()).total === 3,
  );
  await keys(page, '{End}gone{Shift+Tab}');
  await reread;
  await expect(panelOf(page)).toHaveAttribute('aria-busy', 'false');
  await keys(page, '20{Enter}{Home}Bath{Enter}');
  await expectStored(page, ['Zug,1,x', 'Ely,20,gone', 'Bath,3,x', 'York,4,x']);
});

test('a block is pasted or cleared as one change, or refused whole', async ({ page }) => {
  await openCsv(page, 'pasted', TOWNS);
  const imported = await stored(page);
  await keys(page, '{ArrowDown}');
  await paste(page, 'Hull\t=1+1\r\n"two\nlines"\t"Big" Al\r\n');
  const pasted = ['Ayr,1,x', 'Hull,=1+1,x', 'two\nlines,"Big" Al,x', 'York,4,x'];
  await expectStored(page, pasted);
  await paste(page, 'a\nb\nc\nd');
  await expect(page.getByText('The copy has 4 rows, and from here there is room for 3 rows.')).toBeVisible();

  await keys(page, '{ArrowRight}{Control+c}');
  await expect(page.getByText('Copied 1 cell')).toBeVisible();
  await keys(page, '{End}{Shift+ArrowUp}{Control+v}');
  await expectStored(page, ['Ayr,1,=1+1', 'Hull,=1+1,=1+1', ...pasted.slice(2)]);
  await keys(page, '{Shift+Home}{Delete}');
  await expectStored(page, [',,', ',,', ...pasted.slice(2)]);
  await keys(page, '{Control+z}{Control+z}{Control+z}');
  await expectStored(page, imported);
});

test('an edit that is refused is kept, even over a visit to another screen', async ({ page }) => {
  await openCsv(page, 'refused', TOWNS);
  const tableId = tableIdOf(page);
  const { columns, version: basedOn } = await call(page, 'getTable', { tableId });
  await keys(page, 'mine');
  const cell = { columnId: columns[0].id, row: 0, value: 'theirs' };
  await call(page, 'setCell', { tableId, basedOn, idempotencyKey: 'another-window', ...cell });
  await keys(page, '{Enter}next{Enter}');
  const unsaved = page.getByRole('region', { name: 'Not saved' });
  await expect(unsaved).toContainText(/town in row 1.*Test Admin.*“theirs”/);
  await expectStored(page, ['theirs,1,x', 'next,2,x', 'Rye,3,x', 'York,4,x']);

  await page.route('**/internal/call/setCell', (route) => route.abort());
  await keys(page, 'offline');
  await page.getByRole('link', { name: 'History' }).click();
  await expect(page.getByText('An edit was not saved')).toBeVisible();
  await page.unrouteAll();
  await page.goBack();
  await expect(unsaved.getByRole('textbox').last()).toHaveValue('offline');
  await expect(cellAt(page, 0, 0)).toHaveText('theirs');
  await checkScreen(page);
  for (const _ of [1, 2]) await unsaved.getByRole('button', { name: 'Save again' }).first().click();
  await expectStored(page, ['mine,1,x', 'next,2,x', 'offline,3,x', 'York,4,x']);
  await expect(unsaved).toBeHidden();
});

test('the wheel and the keys reach every one of ten million rows', async ({ page }) => {
  const total = 10_000_000;
  // The browser's limits are what is tried, so the first row stands for all.
  await page.route('**/internal/call/readRows', async (route) => {
    const asked = route.request().postDataJSON();
    const answer = await (await route.fetch({ postData: { ...asked, offset: 0 } })).json();
    const length = Math.min(asked.limit, total - asked.offset);
    const rows = Array.from({ length }, (_, place) => ({ ...answer.rows[0], row: asked.offset + place }));
    await route.fulfill({ json: { ...answer, total, rowCount: total, rows } });
  });
  await openCsv(page, 'Ten million', TOWNS);
  const numberOf = (row) => page.getByRole('rowheader', { name: `${row}`, exact: true });
  await numberOf(5).hover();
  await page.mouse.wheel(0, 300);
  await expect(numberOf(1)).not.toBeInViewport();
  await expect(numberOf(12)).toBeInViewport();
  await page.keyboard.press('Control+End');
  await expect(numberOf(total)).toBeInViewport({ ratio: 0.9 });
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
