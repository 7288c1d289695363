import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { writeCsv } from '@emend/formats';
import { generateSample } from '@emend/sample';
import { version } from '../../package.json';
import type { Folder } from './folder';

export async function checkCommands(folder: Folder): Promise<void> {
  assert.equal((await folder.emend(['--version'])).split(' ')[0], version);
  await assert.rejects(folder.emend(['clean']), { code: 2 });
  await assert.rejects(folder.emend(['convert', 'absent.csv', '--out', 'out.csv']), { code: 1 });

  const { dirty, clean } = generateSample({ rows: 300 });
  await writeFile(folder.at('dirty.csv'), writeCsv(dirty));
  await writeFile(folder.at('truth.csv'), writeCsv(clean));
  // Two threads, as each loads a file of its own from the package.
  await folder.emend([
    'clean',
    'dirty.csv',
    '--truth',
    'truth.csv',
    '--out',
    'cleaned.csv',
    '--threads',
    '2',
  ]);

  const linesOf = async (name: string) => (await readFile(folder.at(name), 'utf8')).split('\n');
  const [truth, ...files] = await Promise.all(['truth.csv', 'dirty.csv', 'cleaned.csv'].map(linesOf));
  const [before, after] = files.map((lines) => truth.filter((line, index) => line !== lines[index]).length);
  assert(after < before / 2, `${after} rows are still wrong, of ${before}`);
}
