import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { answer, panelOf } from './steps/cleaning';
import { expectRecord } from './steps/dashboards';
import { EMPLOYEES } from './steps/paper';
import { checkScreen } from './steps/screen';
import { importCsv } from './steps/set-up';
import {
  declareKnowledge,
  fillJob,
  giveRoles,
  join,
  openCell,
  reportCell,
  startJob,
  startTasks,
  taskOf,
  typeRepair,
} from './steps/team';

test.use({ storageState: ADMIN_SESSION });

test('a report reaches the curator who knows the column, is validated, and moves the scores', async ({
  page,
  browser,
}) => {
  const [alice, bob, sam, ben] = [
    await join(page, browser, 'Alice'),
    await join(page, browser, 'Bob'),
    await join(page, browser, 'Sam'),
    await join(page, browser, 'Ben'),
  ];
  const { table, dataset } = await importCsv(page, 'Payroll', EMPLOYEES.join('\n'));

  const ownReport = alice
    .getByRole('region', { name: 'Your reports' })
    .getByRole('listitem')
    .filter({ hasText: 'Payroll' });

  await test.step('the admin makes the team and defines the job', async () => {
    await page.goto(`${dataset}/team`);
    for (const role of ['curator', 'validator', 'domain expert']) {
      const saved = page.waitForResponse('**/setRoles');
      await page.getByRole('checkbox', { name: `Test Admin as ${role}` }).uncheck();
      await saved;
    }
    await giveRoles(page, 'Alice', 'Data user');
    await giveRoles(page, 'Bob', 'Curator');
    await giveRoles(page, 'Sam', 'Curator', 'Validator');
    await giveRoles(page, 'Ben', 'Validator');
    await declareKnowledge(page, 'Bob', 'Name');
    await declareKnowledge(page, 'Sam', 'Sal');
    await checkScreen(page);
    await fillJob(page, dataset, 'Payroll reports', { D: ['Alice'], R: ['Anyone (*)'], V: ['Anyone (*)'] });
    await expect(page.getByText('18 cells').first()).toBeVisible();
    await startJob(page);
    await page.goto(`${dataset}/dashboard/expertise`);
    await expect(page.getByText(/no evidence/i).first()).toBeVisible();
  });

  await test.step('the report appears in the right inbox, with no reload', async () => {
    for (const person of [bob, sam, ben]) await person.goto('/');
    await expect(sam.getByText('No tasks for you')).toBeVisible();
    await reportCell(alice, table, [2, 1], 'A digit is missing');
    await expect(panelOf(alice).getByRole('button', { name: 'Edit' })).toBeHidden();
    await expect(sam.getByRole('region', { name: 'To repair' })).toContainText('knows Sal');
    await checkScreen(sam);
    await bob.reload();
    await expect(bob.getByText('No tasks for you')).toBeVisible();
    await alice.goto('/');
    await expect(ownReport).toContainText('With Sam');
    await checkScreen(alice);
  });

  await test.step('a wrong repair is sent back to its author, with the reason', async () => {
    await startTasks(sam, 'To repair');
    await expect(taskOf(sam)).toContainText('A digit is missing');
    await typeRepair(sam, '480000');
    await startTasks(ben, 'To validate');
    await ben.keyboard.press('s');
    await ben.getByLabel('What is wrong with the repair?').fill('One zero too many');
    await ben.keyboard.press('Enter');
    await expect(taskOf(sam)).toContainText('One zero too many');
    await typeRepair(sam, '48000');
    await expect(sam.getByText('Nothing left to repair')).toBeVisible();
  });

  await test.step('someone else validates it, though its author is a validator too', async () => {
    await openCell(sam, table, 2, 1);
    await expect(panelOf(sam).getByRole('button', { name: 'Accept' })).toBeHidden();
    await expect(taskOf(ben).getByTestId('task-value')).toHaveText('480048000');
    await answer(ben, 'y');
    await expect(ben.getByText('Nothing left to validate')).toBeVisible();
    await expect(ownReport).toContainText('Repaired and validated');
  });

  await test.step('the scores have moved', async () => {
    await expectRecord(page, dataset, 'Sam', 'repair', '1 of 2');
    await expectRecord(page, dataset, 'Alice', 'detect', '1 of 1');
    await page.getByRole('row', { name: 'Alice' }).getByRole('link', { name: '1 of 1' }).click();
    await expect(page.getByRole('link', { name: 'Sal' })).toBeVisible();
    await checkScreen(page);
  });
  for (const person of [alice, bob, sam, ben]) await person.context().close();
});
