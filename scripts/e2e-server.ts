// Emend for the browser tests, on a data folder that goes when it stops. Playwright's own teardown comes too early.
import { appendFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { startMailServer } from '@emend/core/testing/receivers';
import { stopSignal } from '../apps/launcher/src/bootstrap/stop-signal.js';
import { main } from '../apps/launcher/src/main';
import { MAIL_FILE } from '../e2e/steps/mail-file';

const signal = stopSignal();
const folder = await mkdtemp(join(tmpdir(), 'emend-e2e-'));
process.env.EMEND_DATA_DIR = folder;

const mailServer = await startMailServer();
await mkdir(dirname(MAIL_FILE), { recursive: true });
await writeFile(MAIL_FILE, '');
mailServer.answer = (mail) => appendFile(MAIL_FILE, `${JSON.stringify(mail)}\n`);
Object.assign(process.env, { EMEND_SMTP_URL: mailServer.smtpUrl, EMEND_MAIL_FROM: 'emend@example.test' });

try {
  await main([], signal);
} finally {
  await mailServer.close();
  await rm(folder, { recursive: true, force: true });
}
