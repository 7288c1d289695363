import { seededRandom } from '@emend/table';
import { expect, test } from 'vitest';
import { setUpFile } from '../../testing';
import { given } from './given';

const { db } = (await setUpFile()).services;

const CHOICES = {
  text: ['', 'NULL', 'null', 'a\0b', '\u0001', '\u00010', '"\\,{}\n', 'Zoë 😀', null],
  int: [0, -1, 2 ** 31 - 1, null],
  float8: [0.1, 1e-7, 1, null],
  bool: [true, false, null],
  'int[]': [[], [3], [1, 2], null],
};

test('gives back any items in order, whichever of their fields are the same throughout', async () => {
  const random = seededRandom(1);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const types = Object.keys(CHOICES);
  const fields = Object.fromEntries(types.map((type) => [type, [type, (item) => item[type]]]));
  for (let round = 0; round < 60; round++) {
    const pools = types.map((type) => (random() < 0.5 ? [pick(CHOICES[type])] : CHOICES[type]));
    const items = Array.from({ length: round % 6 }, (_, at) => ({
      place: at + 1,
      ...Object.fromEntries(types.map((type, field) => [type, pick(pools[field])])),
    }));
    expect(await db.$queryRaw`SELECT * FROM ${given(items, fields)} given`).toEqual(items);
  }
});
