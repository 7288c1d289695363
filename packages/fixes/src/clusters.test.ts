import { editScript } from '@emend/text';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { clusterValues, SIMILARITIES } from './clusters';
import { typoKeyer } from './typo-keyer';

const clustersOf = (values, similarity) =>
  clusterValues(new Map(values.map((value, at) => [value, values.length - at])), similarity).map((cluster) =>
    cluster.map(({ value }) => value),
  );

it.each([
  ['fingerprint', ['Red Oak', 'oak, red', ' RÉD  OAK.'], ['Redoak', 'Red Elm']],
  ['ngram', ['Red Oak', 'redoak', 'Re-doak'], ['Oak Red']],
  ['oneSlip', ['Hawthorn', 'Hawthron', 'hawthorne', 'Haw thorn'], ['Hathron', 'Elm', 'Elk']],
  ['twoSlips', ['Hawthorn', 'Hawthron', 'Hathron'], ['Larch', 'Birch']],
])('groups by %s', (similarity, alike, others) => {
  expect(clustersOf([...alike, ...others], similarity)).toEqual([alike]);
});

it.each(['fingerprint', 'ngram', 'oneSlip', 'twoSlips'])(
  '%s keeps different numbers and blanks apart',
  (similarity) => {
    const values = [
      '1.5',
      '5.1',
      '15',
      '-15',
      '.15',
      'Plot 12 east',
      'Plot 21 east',
      '',
      ' ',
      '-',
      '?',
      'C',
      'C#',
      'C++',
    ];
    expect(clustersOf(values, similarity)).toEqual([]);
  },
);

it.each(SIMILARITIES)('%s groups variants as the engine does', (similarity) => {
  const apart = ['A', 'A-', 'A+', 'Grade B', 'Grade B-', '5', '5%', '1250', '1250%', 'غرفة ١', 'غرفة ٢'];
  const alike = [
    ['Łódź', 'Lodz'],
    ['Straße', 'STRASSE'],
    ['Salt & Pepper', 'salt and pepper'],
    ['U.S.A.', 'USA'],
  ];
  expect(clustersOf([...alike.flat(), ...apart], similarity)).toEqual(alike);
});

it.each(SIMILARITIES)('%s keeps apart what a sign, a mark or a unit tells apart', (similarity) => {
  for (const values of [
    ['A', 'A− ', '-A'],
    ['B or better', 'B- or better'],
    ['$5', '-$5', '($5)'],
    ['5', '(5)', '(-5)', '- 5', "5'", '5"', '5‰', '5°'],
    ['102', '10²'],
    ['Aspirin 500 mg', 'Aspirin 500 g', 'Aspirin 500 mcg', 'Aspirin 500 ml'],
    ['120 m/s', '120 ms'],
  ])
    expect(clustersOf(values, similarity)).toEqual([]);
});

it.each(SIMILARITIES)('%s still joins what only looks different', (similarity) => {
  for (const values of [
    ['A-', 'a− '],
    ['5"', '5″'],
    ['Plot 5', 'Plot - 5', 'Plot (5)'],
    ['1990s', '1990’s'],
    ['500 mg', '500MG'],
    ['Tromsø', 'Tromso'],
    ['Đakovo', 'Dakovo'],
    ['Ærø', 'Aero'],
    ['Ħamrun', 'Hamrun'],
    ['Gəncə', 'Gence'],
  ])
    expect(clustersOf(values, similarity)).toEqual([values]);
});

it('finds the same leaders as comparing with every one', () => {
  const base = fc.string({ unit: fc.constantFrom(...'abcde'), minLength: 1, maxLength: 24, size: 'max' });
  const slip = fc.tuple(fc.nat(24), fc.nat(3));
  const slipped = (text, [place, kind]) => {
    const at = place % (text.length + 1);
    const [head, one, two, tail] = [
      text.slice(0, at),
      text.charAt(at),
      text.charAt(at + 1),
      text.slice(at + 2),
    ];
    return head + [two, `x${one}${two}`, `y${two}`, two + one][kind] + tail;
  };
  const family = fc
    .tuple(base, fc.array(fc.array(slip, { maxLength: 3 }), { minLength: 2, maxLength: 8 }))
    .map(([text, versions]) => versions.map((slips) => slips.reduce(slipped, text)).filter(Boolean));
  const property = fc.property(
    fc.array(family, { minLength: 1 }),
    fc.constantFrom(1, 2),
    (families, maxTypos) => {
      const keyOf = typoKeyer(maxTypos);
      const leaders = [];
      for (const text of families.flat()) {
        const leader = leaders.find((each) => editScript(each, text, Math.min(maxTypos, each.length >> 2)));
        if (!leader) leaders.push(text);
        expect(keyOf(text, '')).toBe(leader ?? text);
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 200 });
});

it('does not compare all values that end alike, and stops at its limits', () => {
  const names = fc.sample(fc.stringMatching(/^[a-z]{10}$/), { seed: 7, numRuns: 1000, unbiased: true });
  const keyAll = (keyOf) => names.map((name) => keyOf(`${name}@a-long-domain.example`, ''));
  expect(new Set(keyAll(typoKeyer(1, 10_000))).size).toBe(1000);
  expect(() => keyAll(typoKeyer(1, 100))).toThrow('nearly alike');
  const many = new Map(Array.from({ length: 100_001 }, (_, at) => [String(at), 1]));
  expect(() => clusterValues(many, 'fingerprint')).toThrow('at most 100,000');
});

it('groups by sound, but not initials or the words of other scripts', () => {
  const alike = ['Stephen Smith', 'Steven Smyth', 'stefen smithe'];
  expect(clustersOf([...alike, 'Grade B', 'Grade P', 'Москва', 'Минск', '東京', '大阪'], 'phonetic')).toEqual(
    [alike],
  );
});

it.each(SIMILARITIES)('%s keeps apart what case tells apart', (similarity) => {
  for (const values of [
    ['5 mW', '5 MW', '5 mw'],
    ['mW', 'MW'],
    ['Link 10Mb', 'Link 10MB'],
    ['8 Kb', '8 KB'],
    ['2 mm', '2 mM'],
    ['2 µm', '2 μM'],
    ['3 mΩ', '3 MΩ'],
    ['1 m', '1 M'],
    ['dQw4wX', 'dqW4Wx'],
  ])
    expect(clustersOf(values, similarity)).toEqual([]);
  expect(clustersOf(['5 mW', '5 MW', '5mW', '5MW'], similarity)).toEqual([
    ['5 mW', '5mW'],
    ['5 MW', '5MW'],
  ]);
  for (const values of [
    ['5 kg', '5 Kg', '5 KG'],
    ['5 ml', '5 mL'],
    ['5 pm', '5 PM'],
    ['M', 'm'],
    ['Ms Oak', 'MS OAK', 'ms oak'],
    ['Flat 5a', 'Flat 5A'],
    ['Flat 5b', 'Flat 5B'],
    ['SW1A1AA', 'sw1a1aa', 'Sw1a1aa'],
  ])
    expect(clustersOf(values, similarity)).toEqual([values]);
});
