import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { cellAt, panelOf } from './steps/cleaning';
import { download, readDownload, rowsOf } from './steps/files';
import { BRANCHES, writeDependency } from './steps/rules';
import { checkScreen, visitAndCheck } from './steps/screen';
import { addDataset, fillJob, join, openCell, startJob, startTasks, taskOf } from './steps/team';

test.use({ storageState: ADMIN_SESSION });

const [TB1, TB3, TB5, TB10] = [0, 2, 4, 9];
const [ZIP, CITY] = [1, 2];
/** So that the false rule still has a repair standing once Jen has rejected the paper's. */
const MORE_BRANCHES = [
  ['tb8', '47303', 'Muncie'],
  ['tb9', '47303', 'Muncie'],
  ['tb10', '47302', 'Muncie'],
];

test('the paper’s Scenario 2: a false rule is found in three verdicts, and undone', async ({
  page,
  browser,
}) => {
  const [eve, jen, cal] = [
    await join(page, browser, 'Eve'),
    await join(page, browser, 'Jen'),
    await join(page, browser, 'Cal'),
  ];
  const { table, dataset } = await addDataset(page, 'Offices', [...BRANCHES, ...MORE_BRANCHES], {
    Eve: ['expert'],
    Jen: ['validator'],
    Cal: ['curator'],
  });

  async function repairBy(name, rules, cityPart) {
    await fillJob(page, dataset, name, { D: rules, R: ['Dependency repairer'] });
    await page.getByRole('button', { name: 'Add a condition' }).click();
    await page.getByLabel('Column of condition 1').selectOption({ label: 'City' });
    await page.getByLabel('Test of condition 1').selectOption({ label: 'contains' });
    await page.getByLabel('Value of condition 1').fill(cityPart);
    await startJob(page);
    await expect(page.getByText('Done', { exact: true }).first()).toBeVisible();
  }

  async function askJen(strategy) {
    await fillJob(page, dataset, strategy, { V: ['Jen'] });
    await page.getByLabel('What do they validate?').selectOption({ label: strategy });
    await page.getByLabel('Most verdicts').fill('1');
    await startJob(page);
    await jen.goto('/');
    await startTasks(jen, 'To validate');
  }

  await test.step('City → Zip joins Zip → City, and sets tb1’s Zip', async () => {
    await writeDependency(eve, { dataset, left: 'Zip', right: 'City' });
    await repairBy('Job 3', ['Zip → City'], 'Lafayet');
    await writeDependency(eve, { dataset, left: 'City', right: 'Zip' });
    await repairBy('Job 6', ['Zip → City', 'City → Zip'], 'Lafayet');
    await openCell(page, table, TB1, ZIP);
    await expect(page.getByTestId('cell-value')).toHaveText('47904');
  });

  await test.step('“Broad” offers tb5’s City, which Jen accepts, as she does tb3’s', async () => {
    await askJen('Broad');
    await expect(taskOf(jen)).toContainText(`City in row ${TB5 + 1}`);
    for (const rule of ['Zip → City', 'City → Zip'])
      await expect(jen.getByRole('list', { name: 'Sources' })).toContainText(rule);
    await jen.keyboard.press('y');
    await expect(jen.getByText('Nothing left to validate')).toBeVisible();
    await openCell(jen, table, TB3, CITY);
    await jen.keyboard.press('Alt+y');
    await expect(panelOf(jen).getByRole('list', { name: 'Validators' })).toContainText('Jen');
  });

  await test.step('“Isolate” offers tb1’s Zip, which she rejects', async () => {
    await askJen('Isolate');
    await expect(taskOf(jen)).toContainText(`Zip in row ${TB1 + 1}`);
    await jen.keyboard.press('n');
    await expect(jen.getByText('Nothing left to validate')).toBeVisible();
    await repairBy('The other branches', ['City → Zip'], 'Muncie');
  });

  await test.step('a curator disputes the rule, and its author retires it', async () => {
    await cal.goto(eve.url());
    await cal.getByRole('button', { name: 'Dispute' }).click();
    await cal.getByRole('checkbox', { name: `Zip in row ${TB1 + 1}`, exact: true }).check();
    await checkScreen(cal);
    await cal.getByRole('button', { name: /^Dispute/ }).click();
    await cal.getByLabel('What is wrong with it?').fill('A city can have several zip codes');
    await cal.keyboard.press('Enter');
    await eve.goto('/');
    await eve.getByRole('region', { name: 'Disputes to answer' }).getByRole('link').click();
    await expect(eve.getByText('A city can have several zip codes')).toBeVisible();
    await checkScreen(eve);
    await eve.getByRole('button', { name: 'Retire the rule' }).click();
    await eve.getByRole('button', { name: 'Answer' }).click();
    await expect(eve.getByRole('button', { name: 'Restore' })).toBeVisible();
  });

  await test.step('the dashboard ranks it first, and its repairs are undone in one step', async () => {
    for (const path of [
      'jobs',
      'dashboard/reliability',
      'dashboard/methods',
      'dashboard/workload',
      'dashboard',
    ])
      await visitAndCheck(page, `${dataset}/${path}`);
    const likeliest = page.getByRole('region', { name: 'Likely culprits' }).getByRole('listitem').first();
    await expect(likeliest).toContainText('Retired');
    await expect(likeliest.getByRole('button', { name: 'Suspend' })).toBeHidden();
    await likeliest.getByRole('link', { name: 'City → Zip', exact: true }).click();
    await expect(page.getByRole('button', { name: 'Undo its repairs' })).toBeVisible();
    await checkScreen(page);
    await page.getByRole('button', { name: 'Undo its repairs' }).click();
    await expect(page.getByRole('dialog')).toContainText(`Zip, row ${TB10 + 1}`);
    await checkScreen(page);
    await page.getByRole('button', { name: /^Undo 1 repair/ }).click();
    await expect(page.getByText(/^Took back 1 repair/)).toBeVisible();

    await page.goto(table);
    await expect(cellAt(page, TB10, ZIP)).toHaveText('47302');
    const expected = structuredClone([...BRANCHES.slice(1), ...MORE_BRANCHES]);
    [expected[TB3][CITY], expected[TB5][CITY]] = ['West Lafayette', 'Lafayette'];
    expect(rowsOf(await readDownload(await download(page)))).toEqual(expected);
  });
  for (const person of [eve, jen, cal]) await person.context().close();
});
