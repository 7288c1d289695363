import { isOneEditApart, nearWordFinder } from '@emend/text';
import { expect, test } from 'vitest';
import { loadWords } from './load-words';
import { COMMON, RARE } from './word-lists';

const words = await loadWords();

test('every listed word in small letters is found', () => {
  const listed = [...COMMON, ...RARE].flat().filter((word) => word === word.toLowerCase());
  expect(listed.filter((word) => !words.has(word))).toEqual([]);
});

test.each(['colour', 'Color', 'ORGANISE', 'subshrub'])('%s is a word, and is not mended', (word) => {
  expect([words.has(word), words.mend(word)]).toEqual([true, undefined]);
});

test.each([
  ['Chemsitry', 'Chemistry'],
  ['HOSPITXL', 'HOSPITAL'],
  ['goverment', 'government'],
  ['jjournalist', 'journalist'],
  ['bxt', undefined],
  ['qqqqqq', undefined],
  ['', undefined],
])('%j is mended to %s', (word, mended) => {
  expect([words.has(word), words.mend(word)]).toEqual([false, mended]);
});

test('the words one edit away are those that making every edit gives', () => {
  const longer = (texts: string[]) => texts.flatMap((text) => [...'abc'].map((letter) => text + letter));
  const all = [1, 2, 3, 4].flatMap((length) => Array.from({ length }).reduce<string[]>(longer, ['']));
  const nearWordsOf = nearWordFinder(all);
  for (const text of all) {
    const edits = Array.from({ length: text.length + 1 }, (_, at) => {
      const [head, tail] = [text.slice(0, at), text.slice(at)];
      const typed = ['', ...'abc'].flatMap((letter) => [head + letter + tail, head + letter + tail.slice(1)]);
      return [...typed, head + tail.charAt(1) + tail.charAt(0) + tail.slice(2)];
    }).flat();
    const expected = all.filter((word) => word !== text && edits.includes(word));
    expect(all.filter((word) => isOneEditApart(text, word))).toEqual(expected);
    expect(nearWordsOf(text).sort()).toEqual(expected.sort());
  }
});
