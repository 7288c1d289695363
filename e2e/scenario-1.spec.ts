import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, openTab, panelOf } from './steps/cleaning';
import { expectRecord } from './steps/dashboards';
import { EMPLOYEES } from './steps/paper';
import { uploadBranches, writeDependency } from './steps/rules';
import { checkScreen } from './steps/screen';
import {
  addDataset,
  declareKnowledge,
  fillJob,
  join,
  openCell,
  reportCell,
  startJob,
  startTasks,
  taskOf,
  typeRepair,
} from './steps/team';

test.use({ storageState: ADMIN_SESSION });

const [TE3, TE6, SAL] = [2, 5, 1];
const [TB3, TB5, CITY] = [2, 4, 2];

test('the paper’s Scenario 1', async ({ page, browser }) => {
  const [alice, bob, sam, ben] = [
    await join(page, browser, 'Alice'),
    await join(page, browser, 'Bob'),
    await join(page, browser, 'Sam'),
    await join(page, browser, 'Ben'),
  ];
  const { table, dataset } = await addDataset(page, 'Employees', EMPLOYEES, {
    Alice: ['dataUser'],
    Bob: ['curator', 'validator'],
    Sam: ['curator'],
    Ben: ['validator'],
  });
  await page.goto(`${dataset}/team`);
  // Bob knows salaries as well, so only his part in the error can keep him from it.
  for (const name of ['Bob', 'Sam']) await declareKnowledge(page, name, 'Sal');

  await test.step('1. Bob confirms te3', async () => {
    await fillJob(page, dataset, 'Job 1', { V: ['Bob'] });
    await page.getByRole('button', { name: 'Add a condition' }).click();
    await page.getByLabel('Column of condition 1').selectOption({ label: 'Sal' });
    await page.getByLabel('Value of condition 1').fill('4800');
    await expect(page.getByText('3 cells').first()).toBeVisible();
    await startJob(page);
    await bob.goto('/');
    await startTasks(bob, 'To validate');
    await checkScreen(bob);
    await bob.getByRole('button', { name: 'All 3 are right' }).click();
    await expect(bob.getByText('Nothing left to validate')).toBeVisible();
  });

  await test.step('2 and 3. The finder pairs te3 and te6, and the blank is filled with nobody asked', async () => {
    await page.goto(table);
    await openTab(page, 'Duplicates');
    await page.getByRole('button', { name: 'Find duplicates' }).click();
    await page.getByRole('button', { name: 'Link 1 pair' }).click();
    await expect(page.getByRole('region', { name: 'Linked rows' }).getByText('4800')).toHaveCount(2);
    await checkScreen(page);
    await openCell(page, table, TE6, SAL);
    await expect(panelOf(page).getByRole('list', { name: 'Sources' })).toContainText(
      'Read row 3Vouched for by Bob',
    );
  });

  await test.step('4 and 5. Alice reports it, Sam and not Bob repairs it, and te3 follows', async () => {
    await fillJob(page, dataset, 'Job 2', { D: ['Alice'], R: ['Anyone (*)'], V: ['Anyone (*)'] });
    await startJob(page);
    await reportCell(alice, table, [TE6, SAL], 'Too low');
    await sam.goto('/');
    await startTasks(sam, 'To repair');
    await typeRepair(sam, '48000');
    for (const row of [TE3, TE6]) await expect(cellAt(alice, row, SAL)).toHaveText('48000');
  });

  await test.step('6. Ben validates', async () => {
    await ben.goto('/');
    await startTasks(ben, 'To validate');
    await expect(taskOf(ben)).toContainText('All 2 cells in Sal');
    await checkScreen(ben);
    await ben.keyboard.press('y');
    await expect(ben.getByText('Nothing left to validate')).toBeVisible();
  });

  await test.step('7. Bob falls, and Alice and Sam rise', async () => {
    await expectRecord(page, dataset, 'Bob', 'validate', '0 of 1');
    await expectRecord(page, dataset, 'Alice', 'detect', '2 of 2');
    await expectRecord(page, dataset, 'Sam', 'repair', '2 of 2');
    await checkScreen(page);
  });

  await test.step('8. Zip → City repairs tb3 and tb5', async () => {
    await uploadBranches(page, dataset);
    const branches = page.url();
    await writeDependency(page, { dataset, table: 'Branches', left: 'Zip', right: 'City' });
    await page.getByRole('link', { name: 'Run as a job' }).click();
    await startJob(page);
    await page.goto(branches);
    await expect(cellAt(page, TB3, CITY)).toHaveText('West Lafayette');
    await expect(cellAt(page, TB5, CITY)).toHaveText('Lafayette');
    await expect(page.getByRole('button', { name: 'Repaired 2' })).toBeVisible();
  });
  for (const person of [alice, bob, sam, ben]) await person.context().close();
});
