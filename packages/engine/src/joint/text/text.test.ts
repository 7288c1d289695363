import { Texts } from '@emend/table';
import { isNull, mix } from '@emend/text';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SEEDED } from '../../testing/columns';
import { textOf, times } from '../testing/surveyed';
import { countsAt, Speller, trainCharacterModel } from './character-model';
import { indexDeletions, nearCodes } from './deletion-index';

const train = (values) => trainCharacterModel(values);

it('finds the first indexed value for each variant of a text with a character deleted', () => {
  const text = textOf('abé', 5);
  const variants = (value) => [
    value,
    ...times(value.length, (at) => value.slice(0, at) + value.slice(at + 1)),
  ];
  const property = fc.property(fc.uniqueArray(text, { size: 'medium' }), text, (values, query) => {
    const codes = [...values.keys()].reverse();
    const owners = variants(query).flatMap(
      (variant) => codes.find((code) => variants(values[code]).includes(variant)) ?? [],
    );
    const index = indexDeletions(new Texts(values), codes);
    expect(nearCodes(index, query).toSorted()).toEqual([...new Set(owners)].sort());
  });
  fc.assert(property, { ...SEEDED, numRuns: 200 });
});

describe('the character model', () => {
  const spell = (alphabets) =>
    alphabets.reduce(
      (heads, letters) => heads.flatMap((head) => [...letters].map((last) => head + last)),
      [''],
    );
  const alphabets = ['ABCD', 'efgh', '1234', 'ijkl', '5678', 'mnop'];
  const model = new Speller(train(spell(alphabets)));

  it('shares out nearly all of the probability, and no more', () => {
    const texts = spell(alphabets.map((letters) => `${letters}#`));
    const total = texts.reduce((sum, text) => sum + Math.exp(model.surpriseOf(text).logP), 0);
    expect(total).toBeGreaterThan(0.85);
    expect(total).toBeLessThanOrEqual(1);
  });

  it('prefers the column’s spelling, and points at the stray character', () => {
    for (const odd of ['eA1i5m', 'Ae1i5', 'Ae1#5m'])
      expect(model.surpriseOf(odd).logP).toBeLessThan(model.surpriseOf('Ae1i5m').logP);
    expect(model.surpriseOf('Ae1#5m').peakAt).toBe(3);
  });

  const text = textOf(['a', 'b', 'c', 'd', '\0', '\uffff', '😀'], 9);
  const texts = fc.array(text, { size: 'medium' });

  it('counts as it would one character at a time', () => {
    const property = fc.property(texts, (values) => {
      const trained = train(values);
      const plain = new Uint32Array(3 * trained[0]);
      const slotOf = (hash) => 3 * (hash & (plain.length / 3 - 1));
      for (const value of values) {
        const units = [1, 1, ...times(value.length, (at) => value.charCodeAt(at)), 2];
        for (let at = 2; at < units.length; at++) {
          const afterOne = mix(77777, units[at - 1]);
          for (const context of [77777, afterOne, mix(afterOne, units[at - 2])]) {
            plain[slotOf(context)]++;
            if (plain[slotOf(mix(context + 1, units[at])) + 2]++ === 0) plain[slotOf(context) + 1]++;
          }
        }
      }
      const unpacked = plain.map((_, at) => trained[countsAt(trained, Math.floor(at / 3)) + (at % 3)]);
      expect(unpacked.join()).toBe(plain.join());
    });
    fc.assert(property, SEEDED);
  });

  it('reads a text the same whatever it has read before', () => {
    const property = fc.property(fc.array(text), texts, (values, queries) => {
      const trained = train(values);
      const used = new Speller(trained);
      expect(queries.map((query) => used.surpriseOf(query))).toEqual(
        queries.map((query) => new Speller(trained).surpriseOf(query)),
      );
    });
    fc.assert(property, SEEDED);
  });

  it('gives as the gain of an edit what reading the whole text again would', () => {
    const property = fc.property(texts, text, (values, query) => {
      const speller = new Speller(train(values));
      const gainTo = (edited) => speller.surpriseOf(edited).logP - speller.surpriseOf(query).logP;
      for (let at = 0; at < query.length; at++) {
        const [head, tail] = [query.slice(0, at), query.slice(at + 2)];
        expect(speller.gainOf(query, at, false)).toBeCloseTo(gainTo(head + query.slice(at + 1)), 9);
        if (at + 1 < query.length)
          expect(speller.gainOf(query, at, true)).toBeCloseTo(
            gainTo(head + query[at + 1] + query[at] + tail),
            9,
          );
      }
    });
    fc.assert(property, SEEDED);
  });

  it('does not let a value vouch for itself', () => {
    const withStrays = new Speller(train([...spell(alphabets), 'Ae1i5#']));
    expect(withStrays.surpriseOf('Ae1i5#').peak).toBeCloseTo(withStrays.surpriseOf('Ae1i5%').peak);
  });
});

it('knows the usual ways of writing a blank', () => {
  expect(['', 'N/A', 'NULL', '??', '-', '0', 'Nancy', '-1'].filter(isNull)).toEqual([
    '',
    'N/A',
    'NULL',
    '??',
    '-',
  ]);
});
