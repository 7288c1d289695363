import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** The secret that signs sessions: made on first use and then kept, so that a restart signs nobody out. */
export async function keptSecret(folder: string): Promise<string> {
  const file = join(folder, 'secret');
  if (!existsSync(file)) {
    await writeFile(`${file}.new`, randomBytes(32).toString('hex'), { mode: 0o600, flush: true });
    await rename(`${file}.new`, file);
  }
  const secret = (await readFile(file, 'utf8')).trim();
  if (secret.length < 32) throw new Error(`${file} is too short. Delete it, and Emend will make a new one.`);
  return secret;
}
