import { useCases } from '@emend/core';
import { admitIdentity } from '@emend/core/requests';
import { Browser, PASSWORD } from '@/server/testing/browser';
import { appCode } from '@/server/testing/provider';

/** Someone with a second factor, who is in a group by the provider's word. */
export async function addSignOn({ ada, admin, followLink }) {
  const email = 'tove@example.test';
  await followLink((await admin.call('invitePerson', { name: 'Tove', email })).link);
  const browser = new Browser();
  await browser.signIn(email);
  const { totpURI } = await (
    await browser.post('/api/auth/two-factor/enable', { password: PASSWORD })
  ).json();
  await browser.post('/api/auth/two-factor/verify-totp', { code: appCode(totpURI) });
  await useCases.saveGroup(ada, { name: 'Stewards', providerGroup: 'stewards', memberIds: [] });
  await admitIdentity(ada, {
    accountId: 'https://login.example 1',
    verifiedEmail: email,
    groups: ['stewards'],
  });
}
