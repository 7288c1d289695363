import { readFileSync } from 'node:fs';
import { buildParserFile } from '@lezer/generator';
import { expect, test } from 'vitest';

test('the parser is the one that the grammar makes (--update rewrites it)', async () => {
  const grammar = readFileSync(new URL('formula.grammar', import.meta.url), 'utf8');
  await expect(buildParserFile(grammar, { typeScript: true }).parser).toMatchFileSnapshot('parser.ts');
});
