import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { alterPack as alterBytes, editLines } from '@emend/audit/testing';
import { expect, test } from '@playwright/test';
import { openTab } from './cleaning';
import { confirmDownload } from './files';

const CLI = fileURLToPath(new URL('../../apps/cli', import.meta.url));

const releaseCard = (page, name) => page.getByRole('article', { name, exact: true });

/** Leaves the Releases tab open. Gives the two hashes that it shows. */
export async function freezeRelease(page, name, note = '') {
  await openTab(page, 'Releases');
  await page.getByRole('button', { name: 'Freeze a release' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill(name);
  await dialog.getByLabel('Note').fill(note);
  await dialog.getByRole('button', { name: 'Freeze' }).click();
  await expect(dialog).toBeHidden();
  const hash = (label) =>
    releaseCard(page, name).getByRole('figure', { name: label }).locator('code').innerText();
  return { fingerprint: await hash('Fingerprint'), sha256: await hash('SHA-256') };
}

/** As `download` does for the present table. */
export async function exportRelease(page, name, format?: string, content?: string) {
  await releaseCard(page, name).getByRole('button', { name: 'Export' }).click();
  return confirmDownload(page, format, content);
}

/** Gives the path of the ZIP. */
export async function downloadAuditPack(page, name): Promise<string> {
  const started = page.waitForEvent('download');
  await releaseCard(page, name).getByRole('button', { name: 'Audit pack' }).click();
  return (await started).path();
}

/** Runs `emend verify`, with no way to a database. */
export function verifyPack(
  path,
  fingerprint?: string,
): Promise<{ code: unknown; stdout: string; stderr: string }> {
  const args = [
    '--import',
    'tsx',
    'src/main.ts',
    'verify',
    path,
    ...(fingerprint ? ['--expect', fingerprint] : []),
  ];
  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: CLI, env: {} }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/**
 * Gives the path of a copy with its hashes recomputed and these entries edited. By default, the first change that
 * was applied writes another value.
 */
export async function alterPack(
  path,
  edits: Parameters<typeof alterBytes>[1] = {
    'changes.jsonl': editLines((changes) => {
      changes.find(({ kind }) => kind === 'applied').after += ' (altered)';
    }),
  },
): Promise<string> {
  const altered = test.info().outputPath(`${randomUUID()}.zip`);
  await writeFile(altered, await alterBytes(await readFile(path), edits));
  return altered;
}
