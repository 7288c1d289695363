import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fixSchema } from './fix';
import { rewriterOf } from './rewriter';

const rewriter = (fix) => rewriterOf(fixSchema.parse(fix));
const replace = (find, replacement, options = {}) => ({ kind: 'replace', find, replacement, ...options });
const pattern = (find, replacement, options = {}) =>
  replace(find, replacement, { isPattern: true, ...options });

it.each([
  [{ kind: 'identical', from: 'elm', to: 'Elm' }, 'elm', 'Elm'],
  [{ kind: 'identical', from: 'elm', to: 'Elm' }, 'elms', 'elms'],
  [{ kind: 'identical', from: 'elm', to: '' }, 'elm', ''],
  [replace('é.', '$&'), 'É. éx é.', '$& éx $&'],
  [replace('a', 'o', { matchesCase: true }), 'Ash ash', 'Ash osh'],
  [replace('ash', 'oak', { isWholeCell: true }), 'ash\nash', 'ash\nash'],
  [replace('', 'none', { isWholeCell: true }), '', 'none'],
  [pattern('(\\d+) ?KG', '$1'), '12 kg, 3kg', '12, 3'],
  [pattern('(a)|(b)', '[$2$$$&]'), 'ab', '[$a][b$b]'],
  [pattern('a|ab', 'x', { isWholeCell: true }), 'ab', 'x'],
  [pattern('x*', '-'), 'a😀', '-a-😀-'],
  [pattern('(.*)', '$1, US'), 'New York', 'New York, US'],
  [pattern('(.*)', '<$1>'), 'a\n\nb', '<a>\n<>\n<b>'],
  [pattern('\\s*$', '.'), 'end  ', 'end.'],
  [pattern('a*', '-'), 'baac', '-b-c-'],
  [pattern('^$', 'none'), '', 'none'],
  [pattern('^.', 'x'), '😀a', 'xa'],
  [pattern('(a+)+$', ''), `${'a'.repeat(5000)}!`, `${'a'.repeat(5000)}!`],
  [{ kind: 'spaces', where: 'ends' }, '\u200b\u00a0red \n oak\u3000\t', 'red \n oak'],
  [{ kind: 'spaces', where: 'ends' }, '  ', ''],
  [{ kind: 'spaces', where: 'everywhere' }, ' red\u00a0 \u200b\to\ufeffak 👩‍🌾', 'red oak 👩‍🌾'],
  [{ kind: 'case', to: 'title' }, 'KING’S ÉLM', 'King’s Élm'],
  [{ kind: 'case', to: 'sentence' }, 'RED OAK', 'Red oak'],
  [
    {
      kind: 'merge',
      merges: [
        { from: ['a'], to: 'b' },
        { from: ['b'], to: 'c' },
      ],
    },
    'a',
    'b',
  ],
])('%j rewrites a value (%#)', (fix, before, after) => expect(rewriter(fix).apply(before)).toBe(after));

it.each([
  [replace('', 'x'), '', 'Type the text to find'],
  [pattern('a)(b', '', { isWholeCell: true }), '', 'cannot be read'],
  [pattern('(?=a)', ''), '', 'cannot look ahead'],
  [pattern('(a)', '$2'), '', 'no group for $2'],
  [pattern('(abc){1000}', ''), '', 'repeats too much'],
  [pattern('[ab]{600}[cd]', ''), 'a'.repeat(100_000), 'too much work'],
  [pattern('a(?:.*[cd])?', ''), 'a'.repeat(10_000), 'too much work'],
  [replace('a', 'b'.repeat(1000)), 'a'.repeat(101), 'longer than 100,000'],
  [pattern('.+', '$&$&'), 'a'.repeat(50_001), 'longer than 100,000'],
  [
    {
      kind: 'merge',
      merges: [
        { from: ['a'], to: 'b' },
        { from: ['a'], to: 'c' },
      ],
    },
    '',
    'only one group',
  ],
  [{ kind: 'example', examples: [{ before: 'a', after: 'A' }], rule: 'Tidy the spaces' }, '', 'does not fit'],
])('refuses what cannot run (%#)', (fix, value, message) => {
  expect(() => rewriter(fix).apply(value)).toThrow(message);
});

it('replaces plain text as splitting and joining does, and a pattern as the built-in engine does but for trailing empty matches', () => {
  const text = (minLength) =>
    fc.string({ unit: fc.constantFrom(...'ab.$1\\(-/😀'), minLength, maxLength: 6 });
  const source = fc.constantFrom('(a+)', '(.)b?', '^(a|b)*', '(b*)', '(\\$)1$');
  const property = fc.property(text(0), text(1), text(0), source, (value, found, replacement, expression) => {
    const find = [...found].slice(0, 2).join('');
    expect(rewriter(replace(find, replacement)).apply(value)).toBe(value.split(find).join(replacement));
    const built = new RegExp(expression, 'gu');
    const ends = [...value.matchAll(built)].flatMap((match) =>
      match[0] ? match.index + match[0].length : [],
    );
    expect(rewriter(pattern(expression, '<$1$&>')).apply(value)).toBe(
      value.replace(built, (match, group = '', at) =>
        match === '' && ends.includes(at) ? '' : `<${group}${match}>`,
      ),
    );
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

it('merges the items of lists, and leaves the rest of each cell', () => {
  const merges = [
    { from: ['oak', 'OAK'], to: '$& Oak' },
    { from: ['n/a'], to: '' },
    { from: ['x'], to: 'x'.repeat(60_000) },
  ];
  const { apply } = rewriterOf({ kind: 'merge', merges, separator: ';' });
  expect([' elm ;  oak ;;red oak;OAK', 'n/a; elm; n/a', 'n/a', ''].map(apply)).toEqual([
    ' elm ;  $& Oak ;;red oak;$& Oak',
    'elm',
    '',
    '',
  ]);
  expect(() => apply('x;x')).toThrow('longer than 100,000');
});
