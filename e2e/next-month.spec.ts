import { createHash, randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { generateSample } from '@emend/sample';
import { labelFor, sampleIndexes, seededRandom, tableFromRows } from '@emend/table';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { askTable, openTab, panelOf, runsToFinish } from './steps/cleaning';
import { csvOf, download, readDownload, rowsOf } from './steps/files';
import { alterPack, downloadAuditPack, exportRelease, freezeRelease, verifyPack } from './steps/releases';
import { checkScreen } from './steps/screen';
import { openCsv } from './steps/set-up';

test.use({ storageState: ADMIN_SESSION });

const [ROWS, TWENTIETH] = [400, 20];
const sample = generateSample({ rows: ROWS + TWENTIETH, seed: 3 });
const { header } = sample.dirty;
const [dirty, clean] = [rowsOf(sample.dirty), rowsOf(sample.clean)];
const [CUSTOMER, CITY] = [header.indexOf('Customer'), header.indexOf('City')];

/** Labels 20 rows, and then settles all that is proposed or flagged, as someone who knows the truth would. */
async function cleanTable(page) {
  const write = async (name, input) =>
    askTable(page, name, {
      ...input,
      basedOn: (await askTable(page, 'getTable')).version,
      idempotencyKey: randomUUID(),
    });
  for (let labelled = 0; labelled < 20; ) {
    for (const row of (await askTable(page, 'claimRows')).rows.slice(0, 20 - labelled)) {
      await write('labelRow', {
        row,
        cells: dirty[row].map((value, column) => labelFor(value, clean[row][column])),
      });
      labelled++;
    }
  }
  await runsToFinish(page);
  const { runId, patterns } = await askTable(page, 'listPatterns');
  for (const { columnId, pattern } of patterns)
    await write('decideProposals', { runId, columnId, pattern, verdict: 'accept' });
  await runsToFinish(page);
  const { rows, columns } = await askTable(page, 'readRows', { offset: 0, limit: 500 });
  for (const { row, cells } of rows) {
    for (const [column, { status }] of cells.entries()) {
      if (status !== 'flagged' && status !== 'proposed') continue;
      await write('setCell', { row, columnId: columns[column].id, value: clean[row][column] });
    }
  }
}

const readGrid = async (page) =>
  (await askTable(page, 'readRows', { offset: 0, limit: 500 })).rows.map(({ cells }) => cells);
const isDecided = ({ status }) => status === 'repaired' || status === 'confirmed';

test('next month’s file brings only new work, and its release can be proved', async ({ page }) => {
  await openCsv(page, 'may', csvOf(tableFromRows(header, dirty.slice(0, ROWS))));
  await cleanTable(page);
  const may = await readGrid(page);

  // Of the changed rows, most change in the very cell that was fixed, and the rest beside it.
  const fixedColumn = (row) =>
    may[row].findIndex(({ status }, column) => column > 0 && status === 'repaired');
  const changedRows = [...may.keys()].filter((row) => fixedColumn(row) > 0).slice(0, TWENTIETH);
  expect(changedRows).toHaveLength(TWENTIETH);
  const june = dirty.map((cells) => [...cells]);
  for (const [place, row] of changedRows.entries()) {
    const column = place % 4 > 0 ? fixedColumn(row) : fixedColumn(row) === CITY ? CUSTOMER : CITY;
    june[row][column] = clean
      .map((cells) => cells[column])
      .find((value) => ![dirty[row][column], may[row][column].value].includes(value));
  }
  const isSame = (row, column) => row < ROWS && june[row][column] === dirty[row][column];
  const order = sampleIndexes(june.length, june.length, seededRandom(1));
  const expected = order.map((row) =>
    june[row].map((value, column) => (isSame(row, column) ? may[row][column].value : value)),
  );
  const juneHeader = header.with(CITY, 'Town');
  const carried = may.flatMap((cells, row) =>
    cells.flatMap((cell, column) =>
      isDecided(cell) && isSame(row, column) ? [{ row, column, ...cell }] : [],
    ),
  );
  const fixes = carried.filter(({ status }) => status === 'repaired');
  expect(Math.min(fixes.length, carried.length - fixes.length)).toBeGreaterThan(50);
  let recipeCount = 0;

  await test.step('map a renamed column, compare, and load', async () => {
    await openTab(page, 'Files');
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Load the next file' }).click();
    const buffer = Buffer.from(
      csvOf(
        tableFromRows(
          juneHeader,
          order.map((row) => june[row]),
        ),
      ),
    );
    await (await chooser).setFiles({ name: 'june.csv', mimeType: 'text/csv', buffer });
    await expect(page.getByLabel('Town goes into').locator(':checked')).toHaveText('City');
    await expect(page.getByLabel('Order is part of the key')).toBeChecked();
    await checkScreen(page);
    await page.getByRole('button', { name: 'Compare with the table' }).click();
    const figures = [
      TWENTIETH,
      TWENTIETH,
      0,
      ROWS - TWENTIETH,
      fixes.length,
      carried.length - fixes.length,
      0,
    ].map(String);
    await expect(page.getByRole('definition')).toHaveText([...figures, /^1\d$/]);
    await checkScreen(page);
    await page.getByRole('button', { name: 'Load the file' }).click();
    await expect(page.getByRole('article', { name: 'june.csv' })).toContainText('In the table now');
    // The patterns that were accepted are now a recipe, which must put the truth in the new rows' cells that it repairs.
    for (const [place, cells] of (await readGrid(page)).slice(ROWS).entries()) {
      const row = order.filter((row) => row >= ROWS)[place];
      for (const column of [...cells.keys()].filter((column) => isDecided(cells[column]))) {
        expected[order.indexOf(row)][column] = clean[row][column];
        recipeCount++;
      }
    }
    expect(recipeCount).toBeGreaterThan(3);
    await expect(page.getByText(`Fixed by the recipe: ${recipeCount} cells`)).toBeVisible();
    await expect(page.getByRole('region', { name: 'Errors that keep coming back' })).toContainText(
      `In ${fixes.length + recipeCount} cells`,
    );
    await runsToFinish(page);
    await checkScreen(page);
  });

  await test.step('no fix lands on a changed value', async () => {
    const table = await readDownload(await download(page));
    expect([table.header, ...rowsOf(table)]).toEqual([juneHeader, ...expected]);
  });

  await test.step('no decided cell comes back as work, and new errors are found without a new label', async () => {
    const now = await readGrid(page);
    expect(carried.map(({ row, column }) => ({ row, column, ...now[row][column] }))).toEqual(carried);
    const decided = now.flatMap((cells) => cells.filter(isDecided));
    expect(decided).toHaveLength(carried.length + recipeCount);
    const proposed = now.slice(ROWS).flatMap((cells) => cells.filter(({ status }) => status === 'proposed'));
    expect(proposed.length).toBeGreaterThan(3);

    const { row, column } = fixes[0];
    const { columns, id } = await askTable(page, 'getTable');
    await page.goto(`/tables/${id}?row=${row + 1}&column=${columns[column].id}`);
    await expect(panelOf(page)).toContainText(
      'Carried over from an earlier file. First approved by Test Admin',
    );
  });

  await test.step('a release is exported and verified, and an altered pack fails', async () => {
    const { fingerprint, sha256 } = await freezeRelease(page, 'June');
    const file = await exportRelease(page, 'June');
    expect(rowsOf(await readDownload(file))).toEqual(expected);
    expect(
      createHash('sha256')
        .update(await readFile(await file.path()))
        .digest('hex'),
    ).toBe(sha256);
    const pack = await downloadAuditPack(page, 'June');
    expect(await verifyPack(pack, fingerprint)).toMatchObject({ code: 0 });
    const altered = await verifyPack(await alterPack(pack));
    expect(altered.code).toBeGreaterThan(0);
    expect(altered.stdout + altered.stderr).toContain('(altered)');
  });
});

test('a row number is not taken for the key, and each conflict is chosen for', async ({ page }) => {
  const numbered = (rows) =>
    ['row,id,town', ...rows.map((cells, place) => `${place + 1},${cells}`)].join('\n');
  const rest = Array.from({ length: 22 }, (_, place) => `R${place}`);
  await openCsv(page, 'shops', numbered(['A,Leds', 'B,Leds', ...rest.map((id) => `${id},Yrok`)]));
  const { version: basedOn, columns } = await askTable(page, 'getTable');
  for (const [row, value] of ['Leeds', undefined, ...rest.map(() => 'York')].entries()) {
    const cell = { row, columnId: columns[2].id, value };
    if (value) await askTable(page, 'setCell', { ...cell, basedOn, idempotencyKey: randomUUID() });
  }
  await openTab(page, 'Files');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Load the next file' }).click();
  const buffer = Buffer.from(numbered(['B,Leds', ...rest.map((id) => `${id},Hull`)]));
  await (await chooser).setFiles({ name: 'next.csv', mimeType: 'text/csv', buffer });
  const key = (title) => page.getByLabel(`${title} is part of the key`);
  const compare = page.getByRole('button', { name: 'Compare with the table' });
  const dialog = page.getByRole('dialog', { name: 'Changed at source' });
  const keep = (side, row) =>
    dialog.getByRole('button', { name: `Keep ${side} for town in row ${row}`, exact: true });

  await test.step('the id is ticked, and the row number would carry nothing', async () => {
    await expect(key('id')).toBeChecked();
    await key('row').check();
    await key('id').uncheck();
    await expect(page).toHaveURL(new RegExp(`key=${columns[0].id}(&|$)`));
    await page.reload();
    await expect(key('row')).toBeChecked();
    await compare.click();
    await expect(page.getByText('pairs 23 rows with what is plainly another record')).toBeVisible();
    await checkScreen(page);
    await key('id').check();
    await key('row').uncheck();
  });

  await test.step('a choice before loading outlives the page', async () => {
    await compare.click();
    await page.getByRole('button', { name: '22 changed at source' }).click();
    await expect(dialog.getByRole('row').nth(1)).toContainText(/3 R0.*town.*Yrok.*York.*Hull/);
    await dialog.getByRole('button', { name: 'Next' }).click();
    await keep('ours', 24).click();
    await checkScreen(page);
    await page.reload();
    await expect(page.getByText('replaces ours in 21 cells')).toBeVisible();
    await page.getByRole('button', { name: 'Load the file' }).click();
  });

  await test.step('the rest are chosen afterwards', async () => {
    await expect(page.getByText('Nobody has chosen for 21 cells')).toBeVisible();
    await checkScreen(page);
    await page.getByRole('button', { name: 'Choose which to keep' }).click();
    await keep('the source’s', 3).dblclick();
    await expect(keep('the source’s', 3)).toHaveAttribute('aria-current', 'true');
    await checkScreen(page);
    await dialog.getByRole('button', { name: 'Keep ours for the other 20' }).click();
    await expect(keep('ours', 4)).toHaveAttribute('aria-current', 'true');
    await dialog.getByRole('button', { name: 'Done' }).click();
    const towns = rowsOf(await readDownload(await download(page))).map(([, , town]) => town);
    expect(towns).toEqual(['Leds', 'Hull', ...rest.slice(1).map(() => 'York')]);
  });
});
