import { isNull } from '@emend/text';
import { REAL_DOUBT } from '../evidence/doubt';
import { commonestOf, filledOf } from '../evidence/glance';
import { shareOf, Tally, type Values } from '../evidence/tally';
import { memo } from '../memo';
import type { Notation, ValueType } from '../value-type';

const BRACKETED = /^(?:\[.*\]|\{.*\}|\(['"].*\))$/;
/** One item, and the separator or the end that follows it. */
const ITEM = /(?:"((?:[^"\\]|\\.)*)"|'((?:[^\\]|\\.)*?)'|([^"',;| ][^",;|]*?))( ?[,;|] ?|$)/y;
const SEPARATORS = [/ ?\| ?/, / ?; ?/, / ?, ?/, / ?\/ ?/];
const MAX_ITEM_WORDS = 4;

interface Style {
  /** Such as "[]", or none. */
  readonly brackets: string;
  /** `spaced` quotes only the items that need it, as PostgreSQL does. */
  readonly quote: '' | '"' | "'" | 'spaced';
  /** Unknown while only single items have been seen. */
  readonly separator?: string;
}

interface Parsed extends Style {
  readonly items: readonly string[];
}

function parseBracketed(text: string): Parsed | undefined {
  const inner = text.slice(1, -1).trim();
  const items: string[] = [];
  let quote: Style['quote'] = '';
  let separator: string | undefined;
  for (ITEM.lastIndex = 0; ITEM.lastIndex < inner.length; ) {
    const match = ITEM.exec(inner);
    if (!match) return undefined;
    const [, double, single, bare, after] = match;
    items.push(double ?? single ?? bare);
    if (bare === undefined && quote !== "'") quote = double === undefined ? "'" : '"';
    separator ??= after || undefined;
  }
  return { items, brackets: text[0] + text.at(-1), quote, separator };
}

function parseBare(text: string, separators: readonly RegExp[]): Parsed {
  const pattern = separators.find((separator) => separator.test(text));
  const items = pattern ? text.split(pattern).filter(Boolean) : [text];
  return { items, brackets: '', quote: '', separator: pattern?.exec(text)?.[0] };
}

function print(items: readonly string[], { brackets, quote, separator }: Style): string | undefined {
  if (items.length > 1 ? separator === undefined : items.length === 0 && brackets === '') return undefined;
  const mark = separator?.trim();
  const written = items.map((item) => {
    const own =
      quote === 'spaced' ? (/[ ,]/.test(item) ? '"' : '') : quote === "'" && item.includes("'") ? '"' : quote;
    const isClear = own
      ? !item.replaceAll('\\"', '').includes('"')
      : item !== '' && !(mark && item.includes(mark));
    return isClear ? own + item + own : undefined;
  });
  return written.includes(undefined)
    ? undefined
    : brackets.charAt(0) + written.join(separator) + brackets.charAt(1);
}

/** Whether the parts of texts recur, and in any place. The parts of addresses and of names keep to their own. */
function arePartsItems(values: Values): boolean {
  const lists = values.map(({ text }) => parseBare(text, SEPARATORS.slice(0, 3)).items);
  const items = lists.flat();
  const isItem = (item: string) => /[a-z\xc0-\uffff]/i.test(item) && item.split(' ').length <= MAX_ITEM_WORDS;
  if (new Set(items).size > items.length / 2 || items.filter(isItem).length < 0.9 * items.length)
    return false;
  const long = lists.filter(({ length }) => length > 1);
  const early = new Set(long.flatMap((list) => list.slice(0, -1)));
  return (
    long.length >= 3 && long.filter((list) => early.has(list[list.length - 1])).length >= 0.25 * long.length
  );
}

export const list: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    if (shareOf(values, BRACKETED) >= 0.5) return true;
    return shareOf(values, /\D[,;|]/) >= 0.1 && arePartsItems(filledOf(sample));
  },
  async open(sample) {
    const values = filledOf(sample);
    const bracketed = memo((text: string) => (BRACKETED.test(text) ? parseBracketed(text) : undefined));
    const isBracketed = shareOf(values, BRACKETED) >= 0.5;

    return (corrections): Notation<readonly string[], Style> => {
      const texts = [...values.map(({ text }) => text), ...corrections.map(({ truth }) => truth)];
      const known = new Set<string>();
      const marks = new Tally<string | undefined>();
      for (const text of texts) {
        const { items, separator } = bracketed(text) ?? parseBare(text, SEPARATORS.slice(0, 3));
        for (const item of items) known.add(item);
        marks.add(separator?.trim());
      }
      const usualMark = marks.top(Boolean);
      const isKnown = ({ items }: Parsed) => items.every((item) => known.has(item));
      // Where other marks part the items, a comma may be within one.
      const commaIsInner = [...known].some((item) => item.includes(','));

      const parse = memo((text: string): Parsed | undefined => {
        if (BRACKETED.test(text)) return bracketed(text);
        if (isNull(text) || (isBracketed && /^[[{]|[\]}]$/.test(text))) return undefined;
        const parsed = parseBare(text, SEPARATORS);
        const mark = parsed.separator?.trim();
        const isOneItem = mark === '/' ? !isKnown(parsed) : mark === ',' && commaIsInner && usualMark !== ',';
        return isOneItem ? parseBare(text, []) : parsed;
      });

      return {
        read(text) {
          const parsed = parse(text);
          if (!parsed) return undefined;
          const mayBeOneItem = parsed.brackets === '' && parsed.separator?.trim() === ',';
          return { meaning: parsed.items, doubt: mayBeOneItem && !isKnown(parsed) ? REAL_DOUBT : 0 };
        },
        stylesOf(text) {
          const parsed = parse(text);
          if (!parsed) return [];
          const { items, brackets, quote, separator } = parsed;
          const quotes = brackets === '{}' ? (['spaced', quote] as const) : [quote];
          return quotes
            .map((quote) => ({ brackets, quote, separator }))
            .filter((style) => print(items, style) === text);
        },
        print,
      };
    };
  },
};
