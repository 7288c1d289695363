import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeCsv } from '@emend/formats';
import { generateSample } from '@emend/sample';
import { inject, onTestFinished } from 'vitest';
import type {} from './global-setup';

const APP = fileURLToPath(new URL('../..', import.meta.url));

export function node(args: string[], cwd = APP): Promise<{ code: unknown; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** The bundled command as a process, with no terminal. */
export const emend = (...args: string[]) => node([inject('bundle'), ...args]);

export const sample = generateSample({ rows: 200 });

/** A folder for one test, with the sample in dirty.csv and clean.csv. Gives the path of a name in it. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'emend-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const all = {
    'dirty.csv': [...writeCsv(sample.dirty)].join(''),
    'clean.csv': [...writeCsv(sample.clean)].join(''),
    ...files,
  };
  for (const [name, content] of Object.entries(all)) writeFileSync(join(folder, name), content);
  return (name = '') => join(folder, name);
}
