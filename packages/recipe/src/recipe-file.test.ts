import { expect, test } from 'vitest';
import { readRecipe, writeRecipe } from './recipe-file';

const rename = { title: 'Rename', step: { kind: 'rename', column: 'a', to: 'b' } };
const fileOf = (fields: object) =>
  JSON.stringify({ format: 'emend-recipe', formatVersion: 1, steps: [], ...fields });

test('a new pair is one new line, whatever order the fields were in', () => {
  const write = (...pairs: string[][]) =>
    writeRecipe({ steps: [{ step: { pairs, column: 'a', kind: 'map' }, title: 'Map' }] }).split('\n');
  const [before, after] = [write(['y', 'Y']), write(['x', 'X'], ['y', 'Y'])];
  expect(after.filter((line) => !before.includes(line))).toEqual(['          ["x", "X"],']);
  expect(after.slice(4, 8).map((line) => line.trim())).toEqual([
    '{',
    '"title": "Map",',
    '"step": {',
    '"kind": "map",',
  ]);
});

test('a byte order mark is passed over', () => {
  expect(readRecipe(`\ufeff${fileOf({ steps: [rename] })}`).steps).toEqual([rename]);
});

test.each([
  ['', 'The recipe is not valid JSON.'],
  ['{\n"a": 1\n"b": 2}', 'The recipe is not valid JSON, at line 3.'],
  ['null', 'This file is not a recipe of Emend’s.'],
  [fileOf({ formatVersion: 2 }), 'This recipe is in format 2, from a newer release of Emend.'],
  [
    fileOf({ steps: [rename, { title: '', step: { kind: 'pivot' } }] }),
    'Step 2 of the recipe is of the kind “pivot”',
  ],
  [
    fileOf({ steps: [{ title: '', step: { kind: 'rename', column: 'a' } }] }),
    'Step 1 of the recipe lacks “step.to”.',
  ],
  [
    fileOf({ steps: [{ title: '', step: { ...rename.step, to: ' ' } }] }),
    'at “step.to”: Give the column a name.',
  ],
  [
    fileOf({ steps: [{ ...rename, isOf: true }] }),
    'Step 1 of the recipe is wrong: Unrecognized key: "isOf".',
  ],
])('file %# is refused, with the place', (text, message) => {
  expect(() => readRecipe(text)).toThrow(message);
});
