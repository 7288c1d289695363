import { expect, onTestFinished, test, vi } from 'vitest';
import { exitUnlessConfigured } from './exit-unless-configured';

const settings = {
  EMEND_SECRET: 's'.repeat(32),
  EMEND_URL: 'http://127.0.0.1:3000',
  DATABASE_URL: 'postgresql://127.0.0.1/emend',
};

function start(changes: Record<string, string | undefined>) {
  for (const [name, value] of Object.entries({ ...settings, ...changes })) vi.stubEnv(name, value);
  const exit = vi.spyOn(process, 'exit').mockReturnValue();
  const error = vi.spyOn(console, 'error').mockReturnValue();
  onTestFinished(() => void vi.restoreAllMocks());
  exitUnlessConfigured();
  return { exits: exit.mock.calls.flat(), said: error.mock.calls.join() };
}

test('starts with its settings', () => {
  expect(start({})).toEqual({ exits: [], said: '' });
});

test.each([
  ['EMEND_SECRET', undefined],
  ['EMEND_SECRET', 'hush'],
  ['EMEND_URL', undefined],
  ['DATABASE_URL', ''],
])('exits with %s=%s, and names that variable alone', (name, value) => {
  const { exits, said } = start({ [name]: value });
  expect([exits, said.match(/[A-Z]+_[A-Z]+|hush/g)]).toEqual([[2], [name]]);
});
