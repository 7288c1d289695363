import { quote } from '../phrases';
import { outlineOf } from '../shapes';
import { replacementTitle } from './replacements';
import type { RuleKind, StringRule } from './string-rule';
import { classPattern, formsBetween, isMonthName, literalPattern, tokensOf } from './token-forms';

/** One token of a template's output: a constant, or a form of the input token at `source`. */
interface Slot {
  readonly name: string;
  readonly source?: number;
  readonly form?: (token: string) => string | undefined;
}

/** The tokens that a rule rewrites, and whether they must stand at the start or the end of the value. */
interface Window {
  readonly from: readonly string[];
  readonly to: readonly string[];
  readonly atStart: boolean;
  readonly atEnd: boolean;
}

const MAX_TOKENS = 14;
const MAX_SPELLINGS = 16;
const PADDING = /^(same|unpadded|padded to \d+)$/;
const WORDLIKE = /[a-z\d]/i;

/** The whole value, just the tokens that changed, and those with a token of context on each side. */
function windowsOf(wrong: string, right: string): Window[] {
  const [from, to] = [tokensOf(wrong), tokensOf(right)];
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const margins = [
    [0, 0],
    [head, tail],
    [Math.max(0, head - 1), Math.max(0, tail - 1)],
  ];
  return [...new Map(margins.map((margin) => [String(margin), margin])).values()]
    .map(([left, right]) => ({
      from: from.slice(left, from.length - right),
      to: to.slice(left, to.length - right),
      atStart: left === 0,
      atEnd: right === 0,
    }))
    .filter(
      (window) => window.from.length > 0 && Math.max(window.from.length, window.to.length) <= MAX_TOKENS,
    );
}

/** The ways to spell the output from input tokens, each used once, with constants for whatever is left. */
function spellingsOf({ from, to }: Window): Slot[][] {
  let spellings: Slot[][] = [[]];
  for (const token of to) {
    const options = WORDLIKE.test(token)
      ? from.flatMap((input, source) =>
          formsBetween(input, token).map(([name, form]) => ({ name, source, form })),
        )
      : [];
    spellings = spellings
      .flatMap((slots) => {
        const free = options.filter((option) => slots.every(({ source }) => source !== option.source));
        return (free.length > 0 ? free : [{ name: token }]).map((slot) => [...slots, slot]);
      })
      .slice(0, MAX_SPELLINGS);
  }
  return spellings;
}

/** The characters that would make a token longer. */
const runOf = (token: string) => (/^\d/.test(token) ? '\\d' : /^[a-z]/i.test(token) ? '[A-Za-z]' : undefined);

/** At the ends of the value if the window was, and else at the ends of tokens. */
function anchored({ atStart, atEnd, from }: Window, body: string): string {
  const [first, last] = [runOf(from[0]), runOf(from[from.length - 1])];
  const start = atStart ? '^' : first ? `(?<!${first})` : '';
  return `${start}${body}${atEnd ? '$' : last ? `(?!${last})` : ''}`;
}

function suiting({ from, atStart, atEnd }: Window): (text: string) => boolean {
  const outline = outlineOf(from.join(''));
  return (text) => {
    const whole = outlineOf(text);
    if (atStart) return atEnd ? whole === outline : whole.startsWith(outline);
    return atEnd ? whole.endsWith(outline) : whole.includes(outline);
  };
}

function literalRule(window: Window): StringRule {
  const [from, to] = [window.from.join(''), window.to.join('')];
  const pattern = new RegExp(anchored(window, literalPattern(from)), 'g');
  const place = window.atStart ? ' at the start' : window.atEnd ? ' at the end' : '';
  return {
    key: `literal ${JSON.stringify([pattern.source, to])}`,
    title: replacementTitle(from, to) + place,
    needs: from,
    suits: suiting(window),
    apply: (text) => (text.includes(from) ? text.replace(pattern, () => to) : undefined),
  };
}

function looksLikeDate(tokens: readonly string[]): boolean {
  const parts = tokens.filter((token) => WORDLIKE.test(token));
  return (
    tokens.some(isMonthName) || (parts.length === 3 && parts.every((part) => /^(\d\d?|\d{4})$/.test(part)))
  );
}

function templateRule(window: Window, slots: readonly Slot[], example: string): StringRule {
  const sources = slots.flatMap(({ source }) => source ?? []);
  // A template that writes a word of its own is a translation, and holds only for the words that it replaces.
  const writesWord = slots.some(({ source, name }) => source === undefined && WORDLIKE.test(name));
  const patterns = window.from.map((token, at) =>
    writesWord && !sources.includes(at) ? literalPattern(token) : classPattern(token),
  );
  const groups = patterns.map((pattern) => `(${pattern})`);
  const source = anchored(window, groups.join(''));
  const pattern = new RegExp(source, 'g');
  const marks = [...new Set(window.from.filter((token, at) => patterns[at] === literalPattern(token)))];
  const verb = sources.some((at, index) => at < sources[index - 1]) ? 'Reorder' : 'Rewrite';
  // A pattern that starts with a run is slow to fail.
  const apply = (text: string) => (includesAll(text, marks) ? rewriteMatches(text, pattern, slots) : text);
  const hasOutline = suiting(window);
  const needs = marks.find((mark) => WORDLIKE.test(mark));
  // Whether it pads a number depends only on that number's length and first digit.
  const onlyPads =
    !needs &&
    slots.length === window.from.length &&
    slots.every(({ name, source }, at) =>
      source === at ? PADDING.test(name) : source === undefined && name === window.from[at],
    );
  return {
    key: `template ${JSON.stringify([source, slots.map((slot) => [slot.name, slot.source])])}`,
    title: `${verb}${looksLikeDate(window.from) && looksLikeDate(window.to) ? ' the date' : ''}, like ${example}`,
    needs,
    suits: (text) => hasOutline(text) && (!onlyPads || /[A-Z]/.test(text) || apply(text) !== text),
    apply,
  };
}

function includesAll(text: string, parts: readonly string[]): boolean {
  for (let at = 0; at < parts.length; at++) if (!text.includes(parts[at])) return false;
  return true;
}

/** A loop, because `replace` with a function is several times as slow, even where nothing matches. */
function rewriteMatches(text: string, pattern: RegExp, slots: readonly Slot[]): string | undefined {
  let rewritten = '';
  let copied = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    rewritten += text.slice(copied, match.index);
    for (const { name, source, form } of slots) {
      const token = source === undefined ? name : form?.(match[source + 1]);
      if (token === undefined) return undefined;
      rewritten += token;
    }
    copied = pattern.lastIndex;
  }
  return rewritten + text.slice(copied);
}

/** Rewrites a few tokens wherever the same tokens, or tokens of the same classes, occur. */
export const templateRules: RuleKind = (wrong, right) =>
  windowsOf(wrong, right).flatMap((window) => {
    const isWhole = window.atStart && window.atEnd;
    const example = `${quote(window.from.join(''))} to ${quote(window.to.join(''))}`;
    return [
      ...(isWhole ? [] : [literalRule(window)]),
      ...spellingsOf(window)
        .filter((slots) => !isWhole || slots.some(({ source }) => source !== undefined))
        .map((slots) => templateRule(window, slots, example)),
    ];
  });
