import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SEEDED } from '../../testing/columns';
import { lexiconOf, picker, textOf, times } from '../testing/surveyed';
import { neighboursOf } from './neighbours';
import { rarityOf } from './oddness';
import { respell } from './respell';
import { codeOf } from './value-profile';
import { Vocabulary } from './vocabulary';

it('looks up a code as a search of the values would', () => {
  const text = textOf(['a', 'b', '😀'], 4);
  const property = fc.property(fc.array(text, { minLength: 1, size: 'medium' }), text, (values, other) => {
    const { profile, texts } = lexiconOf(values);
    for (const each of [...values, other]) expect(codeOf(profile, texts, each)).toBe(texts.indexOf(each));
  });
  fc.assert(property, SEEDED);
});

it('gives as rarity −log of the share of rows that score at least as high', () => {
  const entry = fc.record({ score: fc.nat(10), count: fc.integer({ min: 1, max: 9 }) });
  const property = fc.property(fc.array(entry, { minLength: 1 }), (entries) => {
    const rowsFrom = (least) =>
      entries.reduce((sum, { score, count }) => sum + (score >= least ? count : 0), 0);
    const [scores, counts] = ['score', 'count'].map((key) => Uint32Array.from(entries, (each) => each[key]));
    expect([...rarityOf(scores, 10, counts, rowsFrom(0))]).toEqual(
      entries.map(({ score }) => expect.closeTo(Math.log(rowsFrom(0) / rowsFrom(score)))),
    );
  });
  fc.assert(property, SEEDED);
});

it('takes only a far number for an outlier', () => {
  const { profile, texts } = lexiconOf([...times(100, (at) => String(100 + at)), '210', '19000']);
  expect(texts.filter((_, code) => profile.outlier[code] > 0)).toEqual(['19000']);
});

describe('neighboursOf', () => {
  const common = ['Walnut', 'Hazel', 'Chestnut', 'Almond', 'Pecan', 'Oak'];
  const lexicon = lexiconOf([...times(120, (at) => common[at % 6]), 'Walnot', 'CHESTNUT', 'Oka', 'Fig']);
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

describe('respell', () => {
  const pick = picker('parts');
  const parts = times(400, (at) => `${pick(['PX', 'QR', 'TV'])}-${1000 + 7 * at}`);
  const lexicon = lexiconOf([...parts, 'PX-48k21', 'QR4-822']);

  it.each([
    ['PX-48k21', 'PX-4821'],
    ['QR4-822', 'QR-4822'],
  ])('turns %s into %s, which no row has', (text, meant) => {
    expect(respell(lexicon, lexicon.of(text))).toBe(meant);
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
  const vocabulary = new Vocabulary([...owners.map((owner) => `${owner} Joinery`), 'Umber Joinrey']);

  it('mends a word from other values', () => {
    expect(vocabulary.mend('Umber Joinrey')).toMatchObject({ text: 'Umber Joinery', length: 7 });
  });

  it.each(['Umber Joinery', 'Umber Pottery', 'Joinrey'])('leaves %s alone', (text) => {
    expect(vocabulary.mend(text)).toBeUndefined();
  });
});
