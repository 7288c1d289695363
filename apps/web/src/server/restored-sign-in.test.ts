import { importRows } from '@emend/core/testing';
import { restoredCopy } from '@emend/database/testing/backups';
import { expect, test } from 'vitest';
import { Browser } from './testing/browser';
import { setUpSite } from './testing/site';

const { services, ada } = await setUpSite();

test('people sign in to a restored installation with their passwords, and find their tables', async () => {
  await importRows(ada, [['town'], ['a']], { name: 'Towns' });
  const restored = services.connect({ databaseUrl: await restoredCopy(services.settings.databaseUrl) });
  globalThis.emendServices = restored;
  const sessionCount = await restored.db.session.count();
  const browser = new Browser();
  expect((await browser.signIn('ada@example.test', 'not her password')).status).toBe(401);
  await browser.signIn('ada@example.test');
  expect(await browser.call('listDatasets')).toMatchObject([{ name: 'Towns' }]);
  expect(await restored.db.session.count()).toBe(sessionCount + 1);
});
