import { Texts } from '@emend/table';
import { formOf } from '@emend/text';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SEEDED } from '../../testing/columns';
import { lexiconOf, picker, textOf, times } from '../testing/surveyed';
import { sampleCodes } from './code-sample';
import { neighboursOf } from './neighbours';
import { outlierScore, rankOf, raritiesOf } from './oddness';
import { edited, isWithinWord, respell } from './respell';
import { Vocabulary } from './vocabulary';

it('gives as rarity −log of the share of rows that score at least as high', () => {
  const entry = fc.record({ score: fc.nat(10), count: fc.integer({ min: 1, max: 9 }) });
  const property = fc.property(fc.array(entry, { minLength: 1 }), (entries) => {
    const rowsFrom = (least) =>
      entries.reduce((sum, { score, count }) => sum + (score >= least ? count : 0), 0);
    const ranks = entries.map(({ score }) => rankOf(score, 10));
    const rarities = raritiesOf(
      ranks,
      entries.map(({ count }) => count),
    );
    expect(ranks.map((rank) => rarities[rank])).toEqual(
      entries.map(({ score }) => expect.closeTo(Math.log(rowsFrom(0) / rowsFrom(score)))),
    );
  });
  fc.assert(property, SEEDED);
});

it('samples a long dictionary so that any trait keeps about its share of the rows', () => {
  // Every tenth value is of one kind, and a few are common.
  const counts = Uint32Array.from({ length: 100_000 }, (_, code) => (code < 5 ? 20_000 : 1));
  const { codes, rows } = sampleCodes(counts, 10_000);
  const rowsWhere = (has) => codes.reduce((sum, code, at) => sum + (has(code) ? rows[at] : 0), 0);
  expect(codes.length).toBeLessThan(11_000);
  expect(rowsWhere((code) => code < 5)).toBe(100_000);
  expect(rowsWhere((code) => code >= 5 && code % 10 === 0) / 10_000).toBeCloseTo(1, 0.7);
  expect(sampleCodes(counts.subarray(0, 10_000), 10_000).rows).toEqual([...counts.subarray(0, 10_000)]);
});

it('takes only a far number for an outlier', async () => {
  const { profile, texts } = await lexiconOf([...times(100, (at) => String(100 + at)), '210', '19000']);
  expect(texts.toArray().filter((text) => outlierScore(profile.numbers, text) > 0)).toEqual(['19000']);
});

describe('neighboursOf', async () => {
  const common = ['Walnut', 'Hazel', 'Chestnut', 'Almond', 'Pecan', 'Oak'];
  const lexicon = await lexiconOf([
    ...times(120, (at) => common[at % 6]),
    'Walnot',
    'CHESTNUT',
    'Oka',
    'Fig',
  ]);
  const neighbours = (text) => neighboursOf(lexicon, lexicon.of(text)).map((value) => value.text);

  it.each([
    ['Walnot', 'Walnut'],
    ['CHESTNUT', 'Chestnut'],
    ['Oka', 'Oak'],
  ])('leads from %s to %s', (text, meant) => expect(neighbours(text)).toContain(meant));

  it('leads nowhere from a common value or an unrelated one', () => {
    expect([neighbours('Walnut'), neighbours('Fig')]).toEqual([[], []]);
  });
});

describe('respell', async () => {
  const pick = picker('parts');
  const parts = times(400, (at) => `${pick(['PX', 'QR', 'TV'])}-${1000 + 7 * at}`);
  const lexicon = await lexiconOf([...parts, 'PX-48k21', 'QR4-822']);

  it.each([
    ['PX-48k21', 'PX-4821'],
    ['QR4-822', 'QR-4822'],
  ])('turns %s into %s, which no row has', (text, meant) => {
    expect(respell(lexicon, lexicon.of(text))).toBe(meant);
  });

  it('skips only edits that would leave the form as it is', () => {
    const property = fc.property(textOf('abAB01 @é', 8), fc.nat(7), (text, at) => {
      if (at >= text.length || !isWithinWord(text, at)) return;
      for (const isSwap of [false, true]) expect(formOf(edited(text, at, isSwap))).toBe(formOf(text));
    });
    fc.assert(property, { ...SEEDED, numRuns: 2000 });
  });

  it('seldom has anything to say of a usual value', () => {
    expect(parts.filter((text) => respell(lexicon, lexicon.of(text))).length).toBeLessThan(parts.length / 20);
  });
});

describe('Vocabulary', () => {
  const owners = times(
    20,
    (at) => `${'BCDFG'[at % 5]}${['arlow', 'eston', 'ilby', 'ockett'][(at >> 2) & 3]}${at}`,
  );
  const vocabulary = new Vocabulary(
    new Texts([...owners.map((owner) => `${owner} Joinery`), 'Umber Joinrey']),
  );

  it('mends a word from other values', () => {
    expect(vocabulary.mend('Umber Joinrey')).toMatchObject({ text: 'Umber Joinery', length: 7 });
  });

  it('mends the word that splitting the text would find', () => {
    const text = textOf(['ab', 'ba', 'É', '1', '𝒶', ' ', '-', '😀'], 5);
    let mended = 0;
    const property = fc.property(fc.array(text, { minLength: 150, maxLength: 200 }), (values) => {
      const words = new Vocabulary(new Texts(values));
      for (const value of values) {
        const parts = /\p{L}/u.test(value) ? value.split(/([^\p{L}\p{N}]+)/u) : [];
        const [best] = parts
          .flatMap((part, at) => {
            const fix = parts.length > 1 && at % 2 === 0 && part.length > 1 && words.mendWord(part);
            return fix ? { ...fix, text: parts.with(at, fix.text).join('') } : [];
          })
          .sort((a, b) => b.gain - a.gain);
        expect(words.mend(value)).toEqual(best);
        if (best) mended++;
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: 10 });
    expect(mended).toBeGreaterThan(20);
  });

  it.each(['Umber Joinery', 'Umber Pottery', 'Joinrey'])('leaves %s alone', (text) => {
    expect(vocabulary.mend(text)).toBeUndefined();
  });
});
