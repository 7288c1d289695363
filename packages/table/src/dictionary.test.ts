import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ColumnBuilder, tableFromRows } from './table-builder';
import { TextBytes } from './text-bytes';

function expectCodes(texts, { values, codes }) {
  expect(values).toEqual([...new Set(texts)]);
  expect([...codes].map((code) => values[code])).toEqual(texts);
}

test('numbers texts as a set orders them, however they are batched', () => {
  const unit = fc.constantFrom('a', '"', '\0', '\ud83d', '\ude00', 'é', '\uFEFF', '\uFFFD', '퀀');
  const batch = fc.array(fc.string({ unit, maxLength: 5 }), { size: 'large', maxLength: 400 });
  const property = fc.property(fc.array(fc.tuple(batch, fc.boolean())), fc.boolean(), (batches, isBrief) => {
    const builder = new ColumnBuilder({ isBrief });
    const added = batches.flatMap(([given, asBytes]) => {
      const texts = asBytes ? given.map((text) => text.toWellFormed()) : given;
      if (asBytes) builder.addBytes(TextBytes.of(texts), 0, 1, texts.length, 20 * texts.length);
      else for (const text of texts) builder.add(text);
      return texts;
    });
    expectCodes(added, builder.build());
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a long column keeps its codes as it grows', () => {
  const texts = Array.from({ length: 90_000 }, (_, at) => `Parcel number ${(at * 7) % 80_000}`);
  const rows = texts.map((text) => [text]);
  expectCodes(texts, tableFromRows(['Parcel'], rows).columns[0]);
});
