import { expect, test } from '@playwright/test';
import { ADMIN_SESSION } from './steps/account';
import { panelOf } from './steps/cleaning';
import { download, readDownload, rowsOf } from './steps/files';
import { BRANCHES, draftDependency, importBranches, saveRule } from './steps/rules';
import { checkScreen } from './steps/screen';
import { fillJob, join, openCell, setRoles, startJob } from './steps/team';

test.use({ storageState: ADMIN_SESSION });

const [TB3, TB5, CITY] = [2, 4, 2];

test('an expert writes Zip → City, and the paper’s job 3 repairs just two cells', async ({
  page,
  browser,
}) => {
  const expert = await join(page, browser, 'Eve');
  const { datasetId, dataset, table } = await importBranches(page);
  await setRoles(page, datasetId, 'Eve', { expert: true });

  await test.step('the form counts what breaks the rule before it is saved', async () => {
    await draftDependency(expert, { dataset, left: 'Zip', right: 'City' });
    const preview = expert.getByRole('complementary', { name: 'Preview' });
    await expect(preview).toContainText('6 of 7 rows break it');
    await expect(preview.getByRole('listitem').first()).toContainText('W Lafayette');
    await checkScreen(expert);
    await saveRule(expert, 'Zip → City');
  });

  await test.step('⟨{Zip, City}, {Zip → City}, {the dependency repairer}, ∅⟩ does as its plan says', async () => {
    await fillJob(page, dataset, 'Job 3', { D: ['Zip → City'], R: ['Dependency repairer'] });
    await page.getByRole('checkbox', { name: 'Branch', exact: true }).uncheck();
    await expect(page.getByRole('complementary', { name: 'Plan' })).toContainText('Programs apply 2 repairs');
    await checkScreen(page);
    await startJob(page);
    await expect(page.getByText('Done', { exact: true }).first()).toBeVisible();

    await openCell(page, table, TB5, CITY);
    const expected = structuredClone(BRANCHES.slice(1));
    [expected[TB3][CITY], expected[TB5][CITY]] = ['West Lafayette', 'Lafayette'];
    expect(rowsOf(await readDownload(await download(page)))).toEqual(expected);
    await expect(panelOf(page)).toContainText('Zip → City');
  });

  await test.step('an edit that breaks it warns, and can be saved all the same', async () => {
    await panelOf(page).getByRole('button', { name: 'Edit' }).click();
    await page.getByLabel('New value').fill('Dayton');
    await expect(panelOf(page)).toContainText('Breaks the rule “Zip → City”');
    await checkScreen(page);
    await page.keyboard.press('Control+Enter');
    await expect(page.getByTestId('cell-value')).toHaveText('Dayton');
    // Their page has been open all along.
    await expect(expert.getByText('3 of 7 rows break it')).toBeVisible();
  });
  await expert.context().close();
});
