import { expect, test } from 'vitest';
import { createVault } from './vault';

const vault = createVault('a'.repeat(32));

test.each(['', 'hunter2', 'pass.wörd 🔑\0'])('%j comes back, and is sealed differently each time', (text) => {
  expect(vault.open(vault.seal(text), 'It')).toBe(text);
  expect(vault.seal(text)).not.toBe(vault.seal(text));
});

test('another secret, a changed part, a shortened tag and a later format are refused by name', () => {
  const sealed = vault.seal('hunter2');
  const parts = sealed.split('.');
  const fault = 'The password was stored under another EMEND_SECRET';
  expect(() => createVault('b'.repeat(32)).open(sealed, 'The password')).toThrow(fault);
  for (const changed of [parts.with(3, 'AAAAAAAAAA'), parts.with(2, parts[2].slice(0, 16)), ['v1']])
    expect(() => vault.open(changed.join('.'), 'The password')).toThrow(fault);
  expect(() => vault.open(parts.with(0, 'v2').join('.'), 'It')).toThrow('newer version');
  expect(() => createVault().open(sealed, 'It')).toThrow('Give the workers the same EMEND_SECRET');
});

test('what was stored in format 1 still opens', () => {
  expect(vault.open('v1.q_pSyYLlxxwl6Rag.g5aDsnsRmECAgMq3BJRUhg.kuY9bA0PYw', 'It')).toBe('hunter2');
});
