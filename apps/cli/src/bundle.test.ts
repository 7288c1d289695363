import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { emend, node, scratch } from './testing/command';

// Most libraries are loaded only when a file needs them, and one that bundles badly fails only then.

test('every part of the bundle loads with only the packages that an installation has', async () => {
  const folder = dirname(inject('bundle'));
  const chunks = readdirSync(folder).filter((name) => /-[A-Z\d]{8}\.js$/.test(name));
  expect(chunks).not.toEqual([]);
  const script = chunks.map((name) => `import '${pathToFileURL(join(folder, name))}';`).join('');
  expect(await node(['--input-type=module', '--eval', script])).toEqual({ code: 0, stdout: '', stderr: '' });
});

test('the word list comes with its notice', () => {
  const notice = readFileSync(join(dirname(inject('bundle')), 'SCOWL-Copyright.txt'), 'utf8');
  expect(notice).toContain('Kevin Atkinson');
});

test('the bundle takes a table through every format', async () => {
  const text = 'name,town\nRené,Besançon\nZoé,Orléans\n';
  const at = scratch({ 'a.csv': Buffer.from(text, 'latin1') });
  const names = ['a.csv', 'b.xlsx', 'c.parquet', 'd.jsonl', 'e.csv'];
  for (const [step, name] of names.slice(1).entries()) {
    expect(await emend('convert', at(names[step]), '--out', at(name))).toMatchObject({ code: 0 });
  }
  expect(readFileSync(at('e.csv'), 'utf8')).toBe(text);
});
