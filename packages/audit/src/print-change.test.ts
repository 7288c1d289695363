import { seededRandom } from '@emend/table';
import { expect, test } from 'vitest';
import { changeSchema } from './format';
import { changePrinter } from './print-change';

const TEXTS = ['', 'a', '"\\\n', '\0', 'Zoë 😀', '\ud83d'];
const APPROVAL = { version: 2, by: 'Ada', at: 'noon' };
const CHOICES = {
  version: [1, 20],
  row: [1, 300],
  column: [1, 4],
  kind: ['applied', 'carried'],
  ...Object.fromEntries(['imported', 'before', 'after', 'by', 'at', 'why'].map((field) => [field, TEXTS])),
  approvals: [[], [APPROVAL], [{ ...APPROVAL, by: 'Bo' }], [APPROVAL, APPROVAL]],
  about: [[], [1], [2], [1, 2]],
  undoneAt: [null, 3],
};

test('a line is the change’s JSON, whichever one field differs from the line before', () => {
  const fields = Object.keys(changeSchema.shape);
  const [random, print] = [seededRandom(1), changePrinter()];
  const pick = (items) => items[Math.floor(random() * items.length)];
  let change = Object.fromEntries(fields.map((field) => [field, pick(CHOICES[field])]));
  for (let round = 0; round < 2000; round++) {
    const field = pick(fields);
    change = { ...change, [field]: pick(CHOICES[field]) };
    const { start, end } = print(change);
    expect(start + Buffer.from(end)).toBe(`${JSON.stringify(change)}\n`);
  }
});
