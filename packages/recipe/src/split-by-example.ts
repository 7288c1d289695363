import { isBlank } from '@emend/table';
import { literalPattern, quote } from '@emend/text';
import type { Failed } from './cells';
import type { StepOf } from './schema';
import { StepError } from './step-error';

// A part lies between two landmarks, such as the start and the last comma. After the position expressions of Gulwani,
// "Automating string processing in spreadsheets using input-output examples" (2011), with one token to a position.

type ByExample = Extract<StepOf<'split'>['by'], { kind: 'example' }>;
type Examples = ByExample['parts'][number]['examples'];

interface Landmark {
  readonly name: string;
  find(value: string): number | undefined;
}

interface Rule {
  /** It is stored in recipes, so its wording must not change. */
  readonly key: string;
  cut(value: string): string | undefined;
}

const MAX_EXAMPLE_LENGTH = 1000;
const MAX_OFFERS = 4;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const TOKENS = { space: /\s+/gu, number: /\p{N}+/gu, word: /[\p{L}\p{M}]+/gu, capital: /\p{Lu}/gu };

/** The ways to find this place in a value, or a place that only spaces part from it. The likeliest come first. */
function landmarksAt(value: string, place: number): Landmark[] {
  const isThere = (other: number) => isBlank(value.slice(Math.min(place, other), Math.max(place, other)));
  const found: (Landmark & { rank: number })[] = [];
  if (isThere(0)) found.push({ name: 'the start', rank: -1, find: () => 0 });
  if (isThere(value.length)) found.push({ name: 'the end', rank: -1, find: (text) => text.length });
  const marks = [...new Set(value.match(/[^\p{L}\p{M}\p{N}\s]/gu))];
  const tokens = [
    ...marks.map((mark) => [`“${mark}”`, new RegExp(literalPattern(mark), 'gu')] as const),
    ...Object.entries(TOKENS),
  ];
  for (const [token, pattern] of tokens) {
    for (const side of ['before', 'after']) {
      const edges = (text: string) =>
        Array.from(text.matchAll(pattern), (match) => match.index + (side === 'after' ? match[0].length : 0));
      const places = edges(value);
      for (const [at, edge] of places.entries()) {
        if (!isThere(edge)) continue;
        for (const index of [at, at - places.length]) {
          const count = index < 0 ? -index : index + 1;
          const name = `${side} ${token} ${count}${index < 0 ? ' from the end' : ''}`;
          found.push({
            name,
            rank: count + (token in TOKENS ? 2 : 0),
            find: (text) => edges(text).at(index),
          });
        }
      }
    }
  }
  const count = [...value.slice(0, place)].length;
  const find = (text: string) => [...text].slice(0, count).join('').length;
  return [...found.sort((a, b) => a.rank - b.rank), { name: `after character ${count}`, find }];
}

/** The rules that give every example its part. Where a part is blank, a rule may also find nothing. */
function rulesFitting(examples: Examples): Rule[] {
  const first = examples.find(({ after }) => !isBlank(after));
  if (!first || first.before.length > MAX_EXAMPLE_LENGTH) return [];
  const part = first.after.trim();
  const rules = [...first.before.matchAll(new RegExp(literalPattern(part), 'gu'))].flatMap(({ index }) => {
    const ends = landmarksAt(first.before, index + part.length);
    return landmarksAt(first.before, index).flatMap((start) =>
      ends.map((end) => ({
        key: `from ${start.name} to ${end.name}`,
        cut(value: string) {
          const [from, to] = [start.find(value), end.find(value)];
          return from === undefined || to === undefined || to < from
            ? undefined
            : value.slice(from, to).trim();
        },
      })),
    );
  });
  return rules.filter(({ cut }) =>
    examples.every(({ before, after }) => (cut(before) ?? '') === after.trim()),
  );
}

/** The words of a value that no part has. Undefined if the parts hold more than the value does. */
function leftOut(value: string, parts: readonly string[]): string[] | undefined {
  let rest = value;
  for (const part of parts.toSorted((a, b) => b.length - a.length)) {
    if (!rest.includes(part)) return undefined;
    if (part !== '') rest = rest.replace(part, '\0');
  }
  return rest.match(WORD) ?? [];
}

/** Unless `mayLose`, a value fails if its parts leave out a word that no example left out. */
function splitterOf(rules: readonly Rule[], parts: readonly { examples: Examples }[], mayLose: boolean) {
  const cut = (value: string) => rules.map((rule) => rule.cut(value) ?? '');
  const shown = parts.flatMap(({ examples }) => examples.map(({ before }) => leftOut(before, cut(before))));
  const mayOverlap = shown.includes(undefined);
  const dropped = new Set(shown.flat());
  return (value: string): string[] | Failed => {
    const found = cut(value);
    const rest = leftOut(value, found);
    if (found.every(isBlank) || (!rest && !mayOverlap))
      return { reason: 'This is not laid out like the examples.' };
    const lost = mayLose ? undefined : rest?.find((word) => !dropped.has(word));
    return lost === undefined
      ? found
      : { reason: `Splitting this like the examples would lose ${quote(lost)}.` };
  };
}

export function exampleSplitter({ parts }: ByExample, mayLose: boolean) {
  const rules = parts.map(({ examples, rule }) => {
    const found = rulesFitting(examples).find(({ key }) => key === rule);
    if (!found) throw new StepError('That rule does not fit these examples.');
    return found;
  });
  return splitterOf(rules, parts, mayLose);
}

const ORDINALS = ['first', 'second', 'third'];

/** "after “,” 1 from the end" reads better as "after the last “,”". */
const inWords = (key: string) =>
  key.replace(/(“.”|space|number|word|capital) ([1-3])\b( from the end)?/gu, (_, token, count, isFromEnd) => {
    const ordinal = ORDINALS[count - 1];
    return `the ${isFromEnd ? `${ordinal} last`.replace('first ', '') : ordinal} ${token}`;
  });

const RULES_TRIED = 30;
const VALUES_TRIED = 100;

/** Ways to split that fit the examples, each with another outcome on the column's `values`. Those that split most come first. */
export function offerSplits(
  examples: readonly { value: string; parts: readonly string[] }[],
  values: readonly string[],
): { by: ByExample; title: string }[] {
  const width = Math.max(0, ...examples.map(({ parts }) => parts.length));
  const parts = Array.from({ length: width }, (_, at) => ({
    examples: examples.map(({ value, parts }) => ({ before: value, after: parts[at] ?? '' })),
  }));
  const candidates = parts.map((part) => rulesFitting(part.examples).slice(0, RULES_TRIED));
  if (width === 0 || candidates.some((rules) => rules.length === 0)) return [];
  const filled = values.filter((value) => !isBlank(value) && value.length <= MAX_EXAMPLE_LENGTH);
  const sample = filled.filter((_, at) => at % Math.ceil(filled.length / VALUES_TRIED) === 0);
  const tryOut = (rules: Rule[]) => {
    const results = sample.map(splitterOf(rules, parts, false));
    return { rules, outcome: JSON.stringify(results), merit: results.filter(Array.isArray).length };
  };

  // Each part's rule is bettered in turn, as there are too many combinations to try them all. Neighbours are also
  // tried with the same landmark between them, since moving only one of them loses or repeats a word.
  const trials = [tryOut(candidates.map(([likeliest]) => likeliest))];
  const ranked = () => trials.toSorted((a, b) => b.merit - a.merit);
  const landmarks = ({ key }: Rule) => key.replace(/\b(from )?(before|after) /g, '').split(' to ');
  for (const [at, rules] of candidates.entries()) {
    const [best] = ranked();
    for (const rule of rules) {
      const changed = best.rules.with(at, rule);
      const next = candidates[at + 1]?.find((other) => landmarks(other)[0] === landmarks(rule)[1]);
      trials.push(tryOut(changed), ...(next ? [tryOut(changed.with(at + 1, next))] : []));
    }
  }
  return ranked()
    .filter(({ outcome }, at, all) => all.findIndex((other) => other.outcome === outcome) === at)
    .slice(0, MAX_OFFERS)
    .map(({ rules }) => ({
      by: { kind: 'example', parts: parts.map((part, at) => ({ ...part, rule: rules[at].key })) },
      title: `Take the text ${rules.map(({ key }) => inWords(key)).join(', then ')}`,
    }));
}
