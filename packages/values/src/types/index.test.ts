import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../testing/examples';
import { openColumn, sampleOfTexts } from '../testing/open-column';
import { TYPES } from '.';

const SEEDED = { seed: 7, numRuns: 300 };
const LONG = ['1', '1,', '1 ', 'a', 'a ', 'a.', 'a@', '-', '(', '1h ', '1/', 'A, '].map(
  (part) => `${part.repeat(50_000)}!`,
);
const ODD = [
  'constructor',
  '__proto__',
  '5 constructor',
  '5 toString',
  '1e999',
  '\u0000',
  '\ud800',
  '.',
  '-',
  'a\nb',
];

describe.each([...TYPES])('%s', (name, type) => {
  const examples = EXAMPLES[name as keyof typeof EXAMPLES];
  const sample = sampleOfTexts(examples);
  const anExample = fc.constantFrom(...examples);
  /** An example with a piece of another, or of anything, spliced in. */
  const nearMiss = fc
    .tuple(
      anExample,
      fc.nat(12),
      fc.nat(3),
      fc.oneof(
        fc.string({ maxLength: 2 }),
        anExample.map((text) => text.slice(-2)),
      ),
    )
    .map(([text, at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut));

  test('reads its examples, and finds a style that writes the first', async () => {
    const notation = (await type.open(sample))([]);
    expect(examples.filter((text) => !notation.read(text))).toEqual([]);
    const [first] = examples;
    expect(
      notation.stylesOf(first).map((style) => notation.print(notation.read(first)?.meaning, style)),
    ).toContain(first);
  });

  test('reads back whatever it prints as the same meaning', async () => {
    const notation = (await type.open(sample))([]);
    const plain = notation.stylesOf(examples[0])[0];
    const meaningOf = (text: string) => {
      const reading = notation.read(text);
      // A named thing keeps its spelling beside its id.
      const { id } = Object(reading?.meaning);
      return reading && (notation.measure?.(reading.meaning) ?? id ?? notation.print(reading.meaning, plain));
    };
    for (const style of examples.flatMap((text) => notation.stylesOf(text).slice(0, 1))) {
      for (const text of examples) {
        const printed = notation.print(notation.read(text)?.meaning, style);
        const [before, after] = [meaningOf(text), printed && meaningOf(printed)];
        if (printed !== undefined && before !== undefined)
          expect([text, printed, after]).toEqual([text, printed, before]);
      }
    }
  });

  test('restyles twice as it restyles once', async () => {
    const format = await openColumn(examples, { type: name });
    const property = fc.property(fc.oneof(anExample, nearMiss), (text) => {
      const once = format.restyle(text);
      if (once?.doubt === 0) expect(format.restyle(once.text)?.text).toBe(once.text);
    });
    fc.assert(property, SEEDED);
  });

  test('takes junk and very long text, as values and as labels', async () => {
    const junk = [
      ...LONG,
      ...ODD,
      ...fc.sample(fc.oneof(fc.string({ unit: 'binary' }), nearMiss), { ...SEEDED, numRuns: 100 }),
    ];
    const texts = [...examples, ...junk];
    expect(typeof type.suits(sampleOfTexts(junk))).toBe('boolean');
    const labels = Object.fromEntries(texts.map((text, at) => [text, texts[(at * 7) % texts.length]]));
    const format = await openColumn(texts, { type: name, labels });
    for (const text of junk) {
      expect(format.restyle(text)?.doubt ?? 0).toSatisfy((doubt: number) => doubt >= 0 && doubt <= 1);
      expect(format.keepsMeaning(text, '')).toBe(false);
    }
  });

  test('suits no empty column', () => {
    expect(type.suits(sampleOfTexts([]))).toBe(false);
  });
});
