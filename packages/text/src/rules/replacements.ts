import { type Edit, editScript, MAX_EDITS } from '../compare/edit-script';
import { quote } from '../phrases';
import { outlineOf } from '../shapes';
import type { RuleKind, StringRule } from './string-rule';
import { literalPattern } from './token-forms';

export function replacementTitle(from: string, to: string): string {
  if (from === '') return `Fill blanks with ${quote(to)}`;
  return to === '' ? `Remove ${quote(from)}` : `Replace ${quote(from)} with ${quote(to)}`;
}

/** Joins edits that touch. */
function stretchesOf(edits: readonly Edit[]): Edit[] {
  const stretches: Edit[] = [];
  for (const edit of edits) {
    const last = stretches.at(-1);
    if (last && last.at + last.to.length === edit.at) {
      stretches[stretches.length - 1] = { at: last.at, from: last.from + edit.from, to: last.to + edit.to };
    } else stretches.push(edit);
  }
  return stretches;
}

const ALPHANUMERIC = /[\p{L}\p{N}]/u;
const TOKEN_START = '(?<![\\p{L}\\p{N}])';
const TOKEN_END = '(?![\\p{L}\\p{N}])';

/** Whether a word or a number runs on across this place. */
const isWithinToken = (text: string, at: number) =>
  ALPHANUMERIC.test(text.charAt(at - 1)) && ALPHANUMERIC.test(text.charAt(at));

/** Finds `from` where it is whole tokens, and not where it is part of a longer word or number. */
function wholeTokens(from: string): string {
  const [start, end] = [from[0], from.slice(-1)].map((character) => ALPHANUMERIC.test(character));
  return `${start ? TOKEN_START : ''}${literalPattern(from)}${end ? TOKEN_END : ''}`;
}

function replacing(from: string, to: string, source: string): StringRule {
  const pattern = new RegExp(source, 'gu');
  return {
    key: `replace ${JSON.stringify([source, to])}`,
    title: replacementTitle(from, to),
    needs: from,
    suits: (text) => outlineOf(text).includes(outlineOf(from)),
    apply: (text) => (text.includes(from) ? text.replace(pattern, () => to) : undefined),
  };
}

/**
 * Replaces a stretch: bare, or only beside the character that stood before or after it. Letters and digits are only
 * replaced as whole tokens, since a letter that is wrong in one word says nothing of other words.
 */
export const replacementRules: RuleKind = (wrong, right) => {
  // These are the edits that spoiled the value, so each rule undoes one.
  const stretches = stretchesOf(editScript(right, wrong, Math.min(MAX_EDITS, wrong.length)) ?? []);
  const lost = stretches.reduce((sum, { from }) => sum + from.length, 0);
  if (right === '' || 2 * lost > right.length) return [];
  return stretches.flatMap(({ at, from: good, to: bad }) => {
    let [start, end] = [at, at + bad.length];
    const isPunctuation = !/[a-z\d]/i.test(bad + good);
    while (!isPunctuation && isWithinToken(wrong, start)) start--;
    while (!isPunctuation && isWithinToken(wrong, end)) end++;
    const spans = isPunctuation
      ? [
          [start, end],
          [Math.max(0, start - 1), end],
          [start, end + 1],
        ]
      : [[start, end]];
    return spans
      .map(([first, last]) => [
        wrong.slice(first, last),
        wrong.slice(first, at) + good + wrong.slice(at + bad.length, last),
      ])
      .filter(([from, to]) => from !== '' && from.isWellFormed() && to.isWellFormed())
      .map(([from, to]) => replacing(from, to, isPunctuation ? literalPattern(from) : wholeTokens(from)));
  });
};
