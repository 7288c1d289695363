import { randomUUID } from 'node:crypto';
import type { Services } from '@emend/core';
import { createTestServices } from '@emend/core/testing';
import { afterAll, beforeEach, vi } from 'vitest';
import { Browser, ORIGIN, PASSWORD } from './browser';

const shared = globalThis as { emendServices?: Services; emendMetrics?: unknown };

/** The cookies in `upgrades/fixtures` were signed with this secret. */
export function setEnvironment() {
  vi.stubEnv('EMEND_URL', ORIGIN);
  vi.stubEnv('EMEND_SECRET', 'a secret that signs the sessions of tests');
}

/** A fresh installation for a whole test file, with its admin signed in. `logged` fills with its log's lines. */
export async function setUpSite() {
  const services = await createTestServices();
  const logged: string[] = [];
  /** From now on, requests go to a web process that shares nothing with the last but the database. */
  function startProcess(settings: Parameters<typeof services.connect>[0] = {}): Services {
    shared.emendServices = services.connect({
      logLevel: 'trace',
      logTo: { write: (line) => logged.push(line) },
      ...settings,
    });
    return shared.emendServices;
  }
  afterAll(async () => {
    [shared.emendServices, shared.emendMetrics] = [undefined, undefined];
    await services.close();
  });
  beforeEach(setEnvironment);
  setEnvironment();
  startProcess();

  const admin = new Browser();
  const account = { name: 'Ada', email: 'ada@example.test', password: PASSWORD };
  const { user } = await (await admin.post('/api/auth/sign-up/email', account)).json();
  const ada = { ...services, actor: { id: user.id, name: user.name, isAdmin: true } };

  const followLink = (link: string, newPassword = PASSWORD) =>
    new Browser().post('/api/auth/reset-password', { token: link.split('/').pop(), newPassword });

  /** Someone new, who has chosen their password and signed in. */
  async function join() {
    const email = `${randomUUID()}@example.test`;
    const { userId, link } = await admin.call('invitePerson', { name: 'Colleague', email });
    await followLink(link);
    const browser = new Browser();
    await browser.signIn(email);
    return { userId, email, browser };
  }
  return { services, admin, ada, logged, startProcess, followLink, join };
}
