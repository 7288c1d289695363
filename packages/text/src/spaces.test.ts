import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tidySpaces } from './spaces';

test.each([
  [' a  b ', 'a b'],
  ['a\tb\u00a0c\u3000d', 'a b c d'],
  ['\ufeffco\u00adop\u200b', 'coop'],
  ['a \u200b b', 'a b'],
  ['\na\r\nb\n', 'a\r\nb'],
  ['👩\u200d🔧', '👩\u200d🔧'],
  ['می\u200cروم', 'می\u200cروم'],
])('%j is tidied to %j', (text, tidy) => {
  expect(tidySpaces(text)).toBe(tidy);
});

test('what is seen stays, and nothing stray is left', () => {
  const unit = fc.constantFrom(...'ab \t\n\u00a0\u00ad\u200b\u2060\ufeff');
  const lettersOf = (text: string) => text.replace(/[^ab]/g, '');
  const property = fc.property(fc.string({ unit }), (text) => {
    const tidy = tidySpaces(text);
    expect(lettersOf(tidy)).toBe(lettersOf(text));
    expect(tidy).not.toMatch(/^\s|\s$| {2}|[^ab \n]/);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
