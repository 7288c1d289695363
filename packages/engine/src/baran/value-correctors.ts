import type { Column } from '@emend/table';
import { memoise } from '../memoise';
import { counted, quote } from '../phrases';
import { isBlank } from '../profile/column-profile';
import { categoriesOf } from '../profile/shapes';
import type { Correction } from './corrections';
import { type Account, type Corrector, type Suggestion, topSuggestions } from './corrector';
import { applyEdits, diff, type Edit } from './edits';

/** What a correction would make of another value, if it has anything to say. */
type Model = (correction: Correction) => ((value: string) => string) | undefined;

const editor =
  (keep: (edit: Edit) => boolean): Model =>
  ({ edits }) => {
    const kept = edits.filter(keep);
    return kept.length === 0 ? undefined : (value) => applyEdits(value, kept);
  };

const remover = editor(({ inserted }) => inserted === '');
const adder = editor(({ removed }) => removed === '');
const replacer = editor(({ removed, inserted }) => removed !== '' && inserted !== '');
const swapper: Model =
  ({ after }) =>
  () =>
    after;

/** Makes each edit wherever its text occurs, or at the end of the value where it was made. */
const rewriter: Model = ({ before, after, edits }) => {
  const last = edits[edits.length - 1];
  const atEnd = last.at + [...last.removed].length === [...before].length ? last : undefined;
  const rewriteOnce = (value: string, edit: Edit) => {
    const { at, removed, inserted } = edit;
    if (edit === atEnd) {
      return value.endsWith(removed) ? value.slice(0, value.length - removed.length) + inserted : value;
    }
    if (at === 0) return value.startsWith(removed) ? inserted + value.slice(removed.length) : value;
    return removed === '' || !value.includes(removed) ? value : value.split(removed).join(inserted);
  };
  const rewrite = (value: string) => edits.reduce(rewriteOnce, value);
  return !isBlank(before) && rewrite(before) === after ? rewrite : undefined;
};

/** Which corrections bear on a value: those with the same key. */
interface Encoding {
  readonly keyOf: (correction: Pick<Correction, 'before' | 'categories'>) => string;
  readonly phrase: string;
}

const BY_VALUE: Encoding = { keyOf: ({ before }) => before, phrase: 'with this value' };
const BY_CATEGORIES: Encoding = { keyOf: ({ categories }) => categories, phrase: 'written the same way' };
const BY_TEXT: Encoding = { keyOf: () => '', phrase: 'with the same text' };

/** Names a change by what it does to the text, whichever model made it. */
export function describeChange(before: string, after: string): Omit<Account, 'reason'> {
  if (isBlank(before))
    return { pattern: `Fill in with ${quote(after)}`, broadPattern: 'Fill in as in labelled rows' };
  const edits = diff(before, after);
  const [{ removed, inserted }] = edits;
  const isOneEdit = edits.every((edit) => edit.removed === removed && edit.inserted === inserted);
  const broadPattern = 'Rewrite as in labelled rows';
  if (!isOneEdit || after === '')
    return { pattern: `Replace ${quote(before)} with ${quote(after)}`, broadPattern };
  if (inserted === '')
    return { pattern: `Remove ${quote(removed)}`, broadPattern: 'Remove text as in labelled rows' };
  if (removed === '')
    return { pattern: `Add ${quote(inserted)}`, broadPattern: 'Add text as in labelled rows' };
  return { pattern: `Replace ${quote(removed)} with ${quote(inserted)}`, broadPattern };
}

/**
 * Baran's value-based models (Mahdavi and Abedjan, PVLDB 13(11), 2020): a remover, an adder, a replacer and a
 * swapper, each keyed by the wrong value and by its Unicode categories. Departures: a rewriter carries an edit to
 * any value with the same text in it, and what other columns teach is scored apart from what this one does.
 */
export function valueCorrectors(
  { values, codes }: Column,
  column: number,
  corrections: readonly Correction[],
): Corrector[] {
  const encode = memoise((code: number) => ({
    before: values[code],
    categories: categoriesOf(values[code]),
  }));
  const describe = memoise((before: string) => memoise((after: string) => describeChange(before, after)));

  const corrector = (
    model: Model,
    { keyOf, phrase }: Encoding,
    isOwn: boolean,
    prior: number,
  ): Corrector[] => {
    const lessons = new Map<string, { row: number; apply: (value: string) => string }[]>();
    for (const correction of corrections) {
      const apply = (correction.column === column) === isOwn && model(correction);
      const key = keyOf(correction);
      if (apply) lessons.set(key, [...(lessons.get(key) ?? []), { row: correction.row, apply }]);
    }
    if (lessons.size === 0) return [];
    const suggestFor = (code: number, hiddenRow?: number): Suggestion[] => {
      const bearing = lessons.get(keyOf(encode(code)));
      if (!bearing) return [];
      const counts = new Map<string, number>();
      let total = 0;
      for (const { row, apply } of bearing) {
        const result = apply(values[code]);
        if (row === hiddenRow || result === values[code]) continue;
        counts.set(result, (counts.get(result) ?? 0) + 1);
        total++;
      }
      return topSuggestions(counts, total);
    };
    const suggestOnce = memoise((code: number) => suggestFor(code));
    return [
      {
        kind: 'value',
        prior: isOwn ? prior : prior / 2,
        suggest: (row, blind) => (blind && isOwn ? suggestFor(codes[row], row) : suggestOnce(codes[row])),
        explain: (row, { value, count }) => ({
          ...describe(values[codes[row]])(value),
          reason: `The same change was made to ${counted(count, 'labelled cell')} ${phrase}${isOwn ? '' : ', elsewhere in the table'}`,
        }),
      },
    ];
  };

  return [true, false].flatMap((isOwn) => [
    ...[remover, adder, replacer, swapper].flatMap((model) => [
      ...corrector(model, BY_VALUE, isOwn, model === swapper ? 0.7 : 0.4),
      ...corrector(model, BY_CATEGORIES, isOwn, model === swapper ? 0.2 : 0.4),
    ]),
    ...corrector(rewriter, BY_TEXT, isOwn, 0.6),
  ]);
}
