import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedParts } from './changed-parts';

const marked = (parts) => parts.map(({ text, isChanged }) => (isChanged ? `[${text}]` : text)).join('');

test.each([
  ['7 pcs', '7', '7[ pcs]', '7'],
  ['Belin', 'Berlin', 'Belin', 'Be[r]lin'],
  ['Netherlands', 'Spain', '[Netherlands]', '[Spain]'],
  ['Ireland', 'France', '[Ireland]', '[France]'],
  ['', 'Rome', '[]', '[Rome]'],
])('%j to %j', (from, to, before, after) => {
  const parts = changedParts(from, to);
  expect([marked(parts.before), marked(parts.after)]).toEqual([before, after]);
});

test('each side spells its own value', () => {
  const value = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '😀') });
  const spelled = (parts) => parts.map(({ text }) => text).join('');
  fc.assert(
    fc.property(value, value, (from, to) => {
      const { before, after } = changedParts(from, to);
      expect([spelled(before), spelled(after)]).toEqual([from, to]);
    }),
    { seed: 1 },
  );
});
