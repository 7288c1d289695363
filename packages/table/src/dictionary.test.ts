import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Dictionary } from './dictionary';
import { tableFromRows } from './table-builder';

function expectCodes(texts, { values, codes }) {
  expect(values).toEqual([...new Set(texts)]);
  expect([...codes].map((code) => values[code])).toEqual(texts);
}

test('numbers texts as a set orders them, however they are batched', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '"', '\0', '\ud800', 'é'), maxLength: 4 });
  const property = fc.property(fc.array(fc.array(text, { size: 'medium' })), (batches) => {
    const dictionary = new Dictionary();
    const codes = batches.flatMap((batch) => {
      const written = new Uint32Array(batch.length);
      dictionary.encode(batch, written);
      return [...written];
    });
    expectCodes(batches.flat(), { values: dictionary.values.toArray(), codes });
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a long column keeps its codes as it grows', () => {
  const texts = Array.from({ length: 50_000 }, (_, at) => `Parcel number ${(at * 7) % 40_000}`);
  const rows = texts.map((text) => [text]);
  expectCodes(texts, tableFromRows(['Parcel'], rows).columns[0]);
});
