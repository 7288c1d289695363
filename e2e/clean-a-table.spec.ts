import { generateSample } from '@emend/sample';
import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, decidePattern, labelShownRow, openTab, runsToFinish } from './steps/cleaning';
import { confirmImport, csvOf, download, readDownload, rowsOf, upload } from './steps/files';
import { checkScreen } from './steps/screen';

test.use({ storageState: ADMIN_SESSION });

const sample = generateSample({ rows: 800, seed: 7 });
const [dirty, clean] = [rowsOf(sample.dirty), rowsOf(sample.clean)];

/** Every cell in which two tables differ. */
const differences = (a, b) =>
  a.flatMap((cells, row) =>
    cells.flatMap((value, column) => (value === b[row][column] ? [] : [{ row, column }])),
  );

test('a newcomer goes from a dirty file to a cleaned one', async ({ page }) => {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));

  await test.step('upload, preview and import', async () => {
    await upload(page, 'orders.csv', csvOf(sample.dirty));
    await expect(page.getByRole('region', { name: 'Preview' }).getByRole('columnheader')).toHaveText(
      sample.dirty.header,
    );
    await checkScreen(page);
    await confirmImport(page);
    await expect(page.getByText('800 rows')).toBeVisible();
    await expect(cellAt(page, 0, 0)).toHaveText(dirty[0][0]);
  });

  const labelled = [];
  await test.step('label 20 rows from the keyboard', async () => {
    await page.getByRole('link', { name: 'Label 20 rows' }).click();
    while (labelled.length < 20) labelled.push(await labelShownRow(page, dirty, clean));
    expect(new Set(labelled).size).toBe(20);
    await expect(page.getByRole('heading', { name: '20 rows labelled' })).toBeVisible();
    await expect(
      page.getByText(/Emend is sure of [1-9][\d,]+ repairs, and suggests [\d,]+ more/),
    ).toBeVisible();
    await runsToFinish(page);
    await checkScreen(page);
  });

  await test.step('until review, only the labelled rows have changed', async () => {
    const rows = rowsOf(await readDownload(await download(page)));
    expect(rows).toEqual(dirty.map((cells, row) => (labelled.includes(row) ? clean[row] : cells)));
  });

  const rejected = [];
  await test.step('reject the last pattern and accept the others', async () => {
    await page.getByRole('link', { name: 'Review the repairs' }).click();
    const last = page.getByRole('navigation', { name: 'Patterns' }).getByRole('button').last();
    await last.click();
    await expect(last).toHaveAttribute('aria-current', 'true');
    const member = page.getByRole('table', { name: 'Proposals' }).getByRole('row').nth(1).getByRole('cell');
    const row = Number(await member.nth(1).innerText()) - 1;
    const title = await page
      .getByRole('complementary', { name: 'Cell' })
      .getByRole('heading', { level: 2 })
      .innerText();
    rejected.push({
      row,
      column: sample.dirty.header.indexOf(title),
      after: await member.nth(3).innerText(),
    });
    await checkScreen(page);
    await decidePattern(page, 'n');

    const [done, pattern] = [
      page.getByRole('heading', { name: 'All reviewed' }),
      page.getByRole('button', { name: /^Accept \d/ }),
    ];
    for (;;) {
      await runsToFinish(page);
      await expect(done.or(pattern)).toBeVisible();
      if (await done.isVisible()) break;
      await decidePattern(page, 'y');
    }
  });

  const file = await download(page);
  const table = await readDownload(file);
  const cleaned = rowsOf(table);
  const changed = differences(cleaned, dirty);

  await test.step('the file holds the accepted repairs and nothing else', async () => {
    expect(file.suggestedFilename()).toBe('orders (cleaned).csv');
    expect(table.header).toEqual(sample.dirty.header);
    expect(cleaned).toHaveLength(dirty.length);
    await expect(page.getByText(`${changed.length} cells repaired.`)).toBeVisible();
    for (const row of labelled) expect(cleaned[row]).toEqual(clean[row]);
    for (const { row, column, after } of rejected) expect(cleaned[row][column]).not.toBe(after);

    const fixed = changed.filter(({ row, column }) => cleaned[row][column] === clean[row][column]);
    expect(fixed.length / changed.length).toBeGreaterThan(0.85);
    expect(fixed.length / differences(dirty, clean).length).toBeGreaterThan(0.5);
  });

  await test.step('a machine’s repair shows where it came from', async () => {
    const { row, column } = changed.find((cell) => !labelled.includes(cell.row));
    await openTab(page, 'Table');
    await page.getByRole('searchbox').fill(dirty[row][0]);
    await expect(cellAt(page, 0, 0)).toHaveText(dirty[row][0]);
    await cellAt(page, 0, column).click();
    const panel = page.getByRole('complementary', { name: 'Cell' });
    await expect(panel.getByTestId('cell-value')).toHaveText(cleaned[row][column]);
    for (const text of ['Applied', 'Found by', 'Repaired by', '% sure', 'Test Admin, as curator']) {
      await expect(panel).toContainText(text);
    }
    await checkScreen(page);
  });
  expect(faults).toEqual([]);
});
