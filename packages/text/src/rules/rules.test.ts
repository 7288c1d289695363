import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isForeign } from '../traits';
import { exactRule, synthesise } from './synthesise';

const SEEDED = { seed: 7 };

it.each([
  ['Remove spaces at the ends', ' elm ', 'elm', 'red oak  ', 'red oak'],
  ['Tidy the spaces', 'red  oak', 'red oak', ' a \t b', 'a b'],
  ['Change to small letters', 'ELM', 'elm', 'Oak', 'oak'],
  ['Change to capitals', 'elm', 'ELM', 'Oak', 'OAK'],
  ['Capitalise each word', 'red oak', 'Red Oak', "KING'S ÉLM", "King's Élm"],
  ['Capitalise the first word only', 'RED OAK', 'Red oak', 'wych Elm', 'Wych elm'],
  ['Keep only plain ASCII', 'Café', 'Cafe', 'Señor', 'Senor'],
  ['Mend characters', 'CafÃ©', 'Café', 'itâ€™s', 'it’s'],
  ['Replace “_” with a space', 'red_oak', 'red oak', 'a_b_c', 'a b c'],
  ['Remove “ kg” at the end', '12 kg', '12', 'some kg', 'some'],
  ['Write just the number', '£1,200', '1200', 'about 3.50 m', '3.5'],
  ['Write just the number, with 2 decimals', '1.234,5', '1234.50', '7,1', '7.10'],
  ['Divide the number by 100', '7%', '0.07', '57%', '0.57'],
  ['Multiply the number by 1,000', '1.5k', '1500', '0.07k', '70'],
  ['Add up the two units', '1 h 30 min', '90 min', '2 h 5 min', '125 min'],
  ['Add separators', '5550123', '555-0123', '7770456', '777-0456'],
  ['Reorder the date', '25/03/2019', '2019-03-25', '14/11/2020', '2020-11-14'],
  ['Reorder the date', 'Mar 25, 19', '2019-03-25', 'Nov 14, 98', '1998-11-14'],
  ['Reorder, like', 'Marsh, Ada', 'Ada Marsh', 'Thorn, Ben', 'Ben Thorn'],
])('learns “%s” from %j', (title, wrong, right, other, expected) => {
  const rules = synthesise(wrong, right).filter((rule) => rule.title.startsWith(title));
  expect(rules.map((rule) => rule.apply(other))).toContain(expected);
});

it('learns nothing general from a blank', () => {
  expect([synthesise('', 'elm'), synthesise('N/A', 'n/a')]).toEqual([[], []]);
});

it('does not round a long identifier as if it were a number', () => {
  const outputs = synthesise('#12', '12').flatMap((rule) => rule.apply('#1234567890123456') ?? []);
  expect([...new Set(outputs)]).toEqual(['1234567890123456']);
});

const PIECES = [...'07 .,-/$\\([*_éß😀\n', '12', '2019', '1e999', 'Mar', 'oak', 'ELM', 'Ã©', '$&'];
const pieces = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 });
/** The right value is made mostly of the wrong one's pieces, or few rules would fit. */
const correction = pieces
  .chain((wrong) => fc.tuple(fc.constant(wrong), fc.shuffledSubarray([...wrong, '-', '0'])))
  .map((pair) => pair.map((each) => each.join('')));
const anyText = fc.oneof(
  pieces.map((each) => each.join('')),
  fc.string({ unit: 'binary' }),
);

it('makes rules that reproduce their example, and give whole characters for any text', () => {
  const property = fc.property(correction, fc.array(anyText), ([wrong, right], texts) => {
    for (const { apply } of [...synthesise(wrong, right), exactRule(wrong, right)]) {
      expect(texts.filter((text) => apply(text)?.isWellFormed() === false)).toEqual([]);
      expect(apply(wrong)).toBe(right);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 500 });
});

it('gives one key only to rules that rewrite alike', () => {
  const corrections = fc.sample(correction, { ...SEEDED, numRuns: 300 });
  const outputsByKey = new Map();
  for (const { key, apply } of corrections.flatMap(([wrong, right]) => synthesise(wrong, right))) {
    const outputs = JSON.stringify(corrections.map(([text]) => apply(text) ?? text));
    expect(outputs, key).toBe(outputsByKey.get(key) ?? outputs);
    outputsByKey.set(key, outputs);
  }
});

it('does not take a dropped currency sign for damaged encoding', () => {
  const rules = synthesise('€4.50', '4.50');
  expect(rules[0].title).toBe('Remove “€”');
  expect(rules.filter(({ isPortable }) => isPortable)).toEqual([]);
});

it('adds up two units without binary noise', () => {
  const [rule] = synthesise('1 ft 3 in', '15 in').filter(({ key }) => key.startsWith('units'));
  expect(rule.apply('1.1 ft 2 in')).toBe('15.2 in');
});

it('takes its short cuts only where rewriting would change nothing', () => {
  const rule = (wrong, right, title) => synthesise(wrong, right).find((each) => each.title === title).apply;
  const capitalise = rule('red oak', 'Red Oak', 'Capitalise each word');
  const tidy = rule('red  oak', 'red oak', 'Tidy the spaces');
  const text = fc.string({ unit: fc.constantFrom(..."aB'’ \t\u00a01É"), maxLength: 5 });
  const property = fc.property(text, (value) => {
    expect(capitalise(value)).toBe(
      value.toLowerCase().replace(/(?<![\p{L}'’])\p{L}/gu, (letter) => letter.toUpperCase()),
    );
    expect(tidy(value)).toBe(value.trim().replace(/\s+/g, ' '));
  });
  fc.assert(property, { ...SEEDED, numRuns: 2000 });
});

it('rewrites every match of a template, as `replace` would', () => {
  const { apply } = synthesise('x, 1-2, y', 'x, 2:1, y').find(({ key }) =>
    key.startsWith('template ["(?<!\\\\d)(\\\\d+)(-)'),
  );
  const text = fc.string({ unit: fc.constantFrom('1', '23', '-', '4-5', ' ', '$&'), maxLength: 8 });
  const property = fc.property(text, (value) => {
    expect(apply(value)).toBe(value.replace(/(\d+)-(\d+)/g, '$2:$1'));
  });
  fc.assert(property, SEEDED);
});

it('says that a rule needs and suits only what every text that it changes has', () => {
  const text = fc.string({ unit: fc.constantFrom('ab', 'Cd', '1', '0', ' ', '-', '.', 'é'), maxLength: 6 });
  let changed = 0;
  const property = fc.property(text, text, text, text, (head, wrong, right, other) => {
    for (const { needs = '', suits, apply } of synthesise(head + wrong, head + right))
      for (const tried of [other, other + wrong, head + other]) {
        if ((apply(tried) ?? tried) === tried) continue;
        expect(tried).toContain(needs);
        if (suits && !isForeign(tried))
          expect(suits(tried.replace(/[1-9]|(?<=\d)0/g, '7').replace(/[a-z]+/g, 'xyz'))).toBe(true);
        changed++;
      }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(changed).toBeGreaterThan(50);
});
