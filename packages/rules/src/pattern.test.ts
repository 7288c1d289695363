import { expect, test } from 'vitest';
import { Pattern } from './pattern';

const letters = (seed: number) => ((seed * 2_654_435_761) % 2 ** 40).toString(36);
const EMAILS = Array.from(
  { length: 20_000 },
  (_, row) => `${letters(row + 1)}.${letters(3 * row + 7)}@example.org`,
);

/** How many values the pattern got through before it was stopped, if it was. */
function progressOf(source: string, values: readonly string[]): number {
  const pattern = new Pattern(source);
  for (const [index, value] of values.entries()) {
    try {
      pattern.matches(value);
    } catch (error) {
      expect(error).toMatchObject({ name: 'RuleError', message: expect.stringContaining('too much work') });
      return index;
    }
  }
  return values.length;
}

test('a pattern that is dear on each character is stopped early, and always at the same value', () => {
  const progress = progressOf('(.?){300}[a-m].{20}', EMAILS);
  expect(progress).toBeLessThan(200);
  expect(progressOf('(.?){300}[a-m].{20}', EMAILS)).toBe(progress);
});

test('it is stopped inside one long value too', () => {
  expect(progressOf('.*[a-m].{900}', [EMAILS.slice(0, 3000).join()])).toBe(0);
});

test.each([
  '[^@\\s]+@[^@\\s]+\\.[^@\\s]+',
  '[\\w.+-]{1,64}@[\\w.-]{1,255}\\.[a-z]{2,63}',
  '(?i).*\\b(example|sample|test)\\b.*',
  '.{1,900}',
])('%s is not stopped, large as it may be', (source) => {
  expect(progressOf(source, EMAILS)).toBe(EMAILS.length);
  expect(new Pattern(source).matches(EMAILS[0])).toBe(true);
});

test('in replacing, one value does not spend the steps of the next', () => {
  const pattern = new Pattern('(\\w+)[.@]');
  const value = EMAILS.slice(0, 3000).join(' ');
  for (let round = 0; round < 5; round++) {
    expect(pattern.replaceAll(value, (_, word) => word)).toBe(value.replace(/[.@]/g, ''));
  }
});
