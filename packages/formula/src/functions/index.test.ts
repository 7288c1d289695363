import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compileFormula } from '../compile';
import { FUNCTION_GROUPS, FUNCTIONS } from '.';
import { signatureOf } from './definition';

test.each([...FUNCTIONS.values()])('the example of $name gives what it says', ({ name, example }) => {
  expect(example[0]).toContain(`${name}(`);
  expect(compileFormula(example[0], []).run([])).toBe(example[1]);
});

test('the manual lists the functions as they are (--update rewrites it)', async () => {
  const manual = new URL('../../../../docs/formulas.md', import.meta.url);
  const [prose] = readFileSync(manual, 'utf8').split(/^### /m);
  const tables = Object.entries(FUNCTION_GROUPS).map(([title, functions]) => {
    const rows = functions.map(
      (one) => `| \`${signatureOf(one)}\` | ${one.help} | \`${one.example[0]}\` | \`${one.example[1]}\` |\n`,
    );
    return `### ${title}\n\n| Function | Does | Example | Gives |\n| --- | --- | --- | --- |\n${rows.join('')}`;
  });
  await expect(prose + tables.join('\n')).toMatchFileSnapshot('../../../../docs/formulas.md');
});
