import { expect } from '@playwright/test';
import { openTab } from './cleaning';
import { confirmImport, upload } from './files';
import { importCsv } from './set-up';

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

const BRANCHES_CSV = BRANCHES.join('\n');

export const importBranches = (page) => importCsv(page, 'Branches', BRANCHES_CSV);

/** Adds Branches to a dataset, from its page. Ends in the grid. */
export async function uploadBranches(page, dataset) {
  await upload(page, 'Branches.csv', BRANCHES_CSV, dataset);
  await confirmImport(page);
}

/** Fills in the form for left → right, and leaves it unsaved. Name the table if the dataset has several. */
export async function draftDependency(page, { dataset, table, left, right }) {
  await page.goto(dataset);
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
