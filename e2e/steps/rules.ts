import { expect } from '@playwright/test';
import { openTab } from './cleaning';
import { confirmImport, upload } from './files';

/** A reconstruction of the Branches table of the paper's scenarios. */
export const BRANCHES = [
  ['Branch', 'Zip', 'City'],
  ['tb1', '47901', 'Lafayette'],
  ['tb2', '47906', 'West Lafayette'],
  ['tb3', '47906', 'W Lafayette'],
  ['tb4', '47904', 'Lafayette'],
  ['tb5', '47904', 'Lafayete'],
  ['tb6', '47906', 'West Lafayette'],
  ['tb7', '47904', 'Lafayette'],
];

/** Adds Branches to the dataset at this address, or else as a new dataset. Ends in its grid. */
export async function uploadBranches(page, datasetHref?) {
  const [name, content] = ['Branches.csv', BRANCHES.join('\n')];
  if (datasetHref) {
    await page.goto(datasetHref);
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Choose a file' }).click();
    await (await chooser).setFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
    await expect(page.getByRole('heading', { name })).toBeVisible();
  } else await upload(page, name, content);
  await confirmImport(page);
  const tableHref = new URL(page.url()).pathname;
  const link = page.getByRole('banner').locator('a[href^="/datasets/"]').first();
  return { tableHref, datasetHref: datasetHref ?? (await link.getAttribute('href')) };
}

/** Fills in the form for left → right, and leaves it unsaved. Name the table if the dataset has several. */
export async function draftDependency(page, { datasetHref, table, left, right }) {
  await page.goto(datasetHref);
  await openTab(page, 'Rules');
  if (table) await page.getByLabel('Table', { exact: true }).selectOption({ label: table });
  await page.getByRole('link', { name: 'New rule' }).click();
  await page.getByLabel('Kind', { exact: true }).selectOption('Dependency');
  await page
    .getByRole('group', { name: 'Rows that have the same' })
    .getByLabel(left, { exact: true })
    .check();
  await page.getByLabel('Must also have the same').selectOption({ label: right });
  await expect(page.getByRole('complementary', { name: 'Preview' })).toContainText(
    `${left} determines ${right}`,
  );
}

/** Ends on the rule's page. */
export async function saveRule(page, name) {
  await page.getByRole('button', { name: 'Save rule' }).click();
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
}

/** Ends on the rule's page. */
export async function writeDependency(page, rule) {
  await draftDependency(page, rule);
  await saveRule(page, `${rule.left} → ${rule.right}`);
}
