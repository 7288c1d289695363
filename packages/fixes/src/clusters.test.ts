import { seededRandom, Texts } from '@emend/table';
import { editScript } from '@emend/text';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { clusterValues } from './clusters';
import { SIMILARITIES } from './spelling-keys';
import { TypoLeaders } from './typo-leaders';

async function clustersOf(values, similarity, counts = values.map((_, at) => values.length - at)) {
  const { texts, starts } = await clusterValues(
    { texts: new Texts(values), counts: Uint32Array.from(counts) },
    similarity,
  );
  return [...starts.slice(1)].map((end, at) => texts.toArray().slice(starts[at], end));
}

function leadersOf(texts, maxTypos, budget?) {
  const leaders = new TypoLeaders(texts.length, maxTypos);
  for (const text of texts) leaders.add(text, 0);
  return leaders.find(budget);
}

it.each([
  ['fingerprint', ['Red Oak', 'oak, red', ' RÉD  OAK.'], ['Redoak', 'Red Elm']],
  ['ngram', ['Red Oak', 'redoak', 'Re-doak'], ['Oak Red']],
  ['oneSlip', ['Hawthorn', 'Hawthron', 'hawthorne', 'Haw thorn'], ['Hathron', 'Elm', 'Elk']],
  ['twoSlips', ['Hawthorn', 'Hawthron', 'Hathron'], ['Larch', 'Birch']],
])('groups by %s', async (similarity, alike, others) => {
  expect(await clustersOf([...alike, ...others], similarity)).toEqual([alike]);
});

it.each(['fingerprint', 'ngram', 'oneSlip', 'twoSlips'])(
  '%s keeps different numbers and blanks apart',
  async (similarity) => {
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
    expect(await clustersOf(values, similarity)).toEqual([]);
  },
);

it.each(SIMILARITIES)('%s groups variants as the engine does', async (similarity) => {
  const apart = ['A', 'A-', 'A+', 'Grade B', 'Grade B-', '5', '5%', '1250', '1250%', 'غرفة ١', 'غرفة ٢'];
  const alike = [
    ['Łódź', 'Lodz'],
    ['Straße', 'STRASSE'],
    ['Salt & Pepper', 'salt and pepper'],
    ['U.S.A.', 'USA'],
  ];
  expect(await clustersOf([...alike.flat(), ...apart], similarity)).toEqual(alike);
});

it.each(SIMILARITIES)('%s keeps apart what a sign, a mark or a unit tells apart', async (similarity) => {
  for (const values of [
    ['A', 'A− ', '-A'],
    ['B or better', 'B- or better'],
    ['$5', '-$5', '($5)'],
    ['5', '(5)', '(-5)', '- 5', "5'", '5"', '5‰', '5°'],
    ['102', '10²'],
    ['Aspirin 500 mg', 'Aspirin 500 g', 'Aspirin 500 mcg', 'Aspirin 500 ml'],
    ['120 m/s', '120 ms'],
  ])
    expect(await clustersOf(values, similarity)).toEqual([]);
});

it.each(SIMILARITIES)('%s still joins what only looks different', async (similarity) => {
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
    expect(await clustersOf(values, similarity)).toEqual([values]);
});

it('finds the same leaders as comparing with every one', async () => {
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
  const property = fc.asyncProperty(
    fc.array(family, { minLength: 1 }),
    fc.constantFrom(1, 2),
    fc.constantFrom('', 'the same long beginning'),
    async (families, maxTypos, beginning) => {
      const texts = families.flat().map((text) => beginning + text);
      const leaders = [];
      texts.forEach((text, own) => {
        const isNear = (at) => editScript(texts[at], text, Math.min(maxTypos, texts[at].length >> 2));
        leaders.push(leaders.find(isNear) ?? own);
      });
      expect(await leadersOf(texts, maxTypos)).toEqual({
        leaders: Uint32Array.from(leaders),
        isComplete: true,
      });
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 400 });
});

const random = seededRandom(7, 'names');
const skewed = (items) => items[Math.floor(items.length * random() ** 3)];
const words = (count) =>
  Array.from({ length: count }, () =>
    Array.from({ length: 2 + 3 * random() }, () => skewed('nrlstmkdbgh') + skewed('aeiou')).join(''),
  );
const [firstNames, surnames] = [words(300), words(5000)];
const names = [...new Set(Array.from({ length: 20_000 }, () => skewed(firstNames) + skewed(surnames)))];

it.each([
  ['names', (name) => name],
  ['addresses that begin and end alike', (name) => `httpsexampleorgpeopleandplaces${name}indexhtml`],
])('compares many skewed %s within a small part of the work of all pairs', async (_, written) => {
  const budget = { steps: names.length ** 2 / 8, stepsPerText: 0 };
  expect((await leadersOf(names.map(written), 2, budget)).isComplete).toBe(true);
});

it('says when its budget runs out, and then only misses groups', async () => {
  const { leaders, isComplete } = await leadersOf(names, 2, { steps: 0, stepsPerText: 20 });
  expect(isComplete).toBe(false);
  expect(names.some((_, at) => leaders[at] !== at)).toBe(true);
  expect(names.every((name, at) => editScript(names[leaders[at]], name, 2))).toBe(true);
});

it('puts the groups with most cells first, and passes over values that no cell holds', async () => {
  const values = ['oak', 'Elm ', 'OAK', 'Elm', 'ELM', 'Oak'];
  expect(await clustersOf(values, 'fingerprint', [1, 3, 5, 3, 1, 0])).toEqual([
    ['Elm', 'Elm ', 'ELM'],
    ['OAK', 'oak'],
  ]);
});

it('refuses too many values before it reads any', async () => {
  const many = { texts: new Texts(), counts: new Uint32Array(2_000_001).fill(1) };
  await expect(clusterValues(many, 'fingerprint')).rejects.toThrow('at most 2,000,000');
});

it('groups by sound, but not initials or the words of other scripts', async () => {
  const alike = ['Stephen Smith', 'Steven Smyth', 'stefen smithe'];
  expect(
    await clustersOf([...alike, 'Grade B', 'Grade P', 'Москва', 'Минск', '東京', '大阪'], 'phonetic'),
  ).toEqual([alike]);
});

it.each(SIMILARITIES)('%s keeps apart what case tells apart', async (similarity) => {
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
    expect(await clustersOf(values, similarity)).toEqual([]);
  expect(await clustersOf(['5 mW', '5 MW', '5mW', '5MW'], similarity)).toEqual([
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
    expect(await clustersOf(values, similarity)).toEqual([values]);
});
