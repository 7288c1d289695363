import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { MAIL_FILE } from './mail-file';

/** Waits for a mail to this address whose subject has these words, and gives the newest. */
export async function mailTo(email: string, subject: string) {
  async function find() {
    const lines = (await readFile(MAIL_FILE, 'utf8')).split('\n').slice(0, -1);
    return lines
      .map((line) => JSON.parse(line))
      .findLast((mail) => mail.to.includes(email) && mail.subject.includes(subject));
  }
  await expect.poll(find, `A mail to ${email} about “${subject}”`).toBeDefined();
  return find();
}
