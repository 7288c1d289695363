import { type Column, groupBy, isBlank, textsOf } from '@emend/table';
import { applySplices, categoriesOf, counted, diff, quote, type Splice } from '@emend/text';
import { memoise } from '../../memoise';
import { byValue } from './by-value';
import type { Correction } from './corrections';
import { type Account, type Corrector, commonestOf, NONE, type Suggestion } from './corrector';
import { applyRewrites, asRewrites } from './rewrites';

interface Lesson {
  /** The same for lessons that do the same, so that each is tried once. */
  readonly key: string;
  apply(value: string): string;
}

/** What a correction teaches about other values, if anything. */
type Model = (correction: Correction) => Lesson | undefined;

const editor =
  (keep: (edit: Splice) => boolean): Model =>
  ({ edits }) => {
    const kept = edits.filter(keep);
    if (kept.length === 0) return undefined;
    const key = JSON.stringify(kept.map(({ at, removed, inserted }) => [at, [...removed].length, inserted]));
    return { key, apply: (value) => applySplices(value, kept) };
  };

const remover = editor(({ inserted }) => inserted === '');
const adder = editor(({ removed }) => removed === '');
const replacer = editor(({ removed, inserted }) => removed !== '' && inserted !== '');
const swapper: Model = ({ after }) => ({ key: after, apply: () => after });

const rewriter: Model = ({ rewrites }) =>
  rewrites && { key: JSON.stringify(rewrites), apply: (value) => applyRewrites(value, rewrites) };

/** The distinct lessons, and the rows that taught each. */
function collectLessons(corrections: readonly Correction[], model: Model) {
  const taught = new Map<string, { lesson: Lesson; rows: number[] }>();
  for (const correction of corrections) {
    const lesson = model(correction);
    if (!lesson) continue;
    const same = taught.get(lesson.key);
    if (same) same.rows.push(correction.row);
    else taught.set(lesson.key, { lesson, rows: [correction.row] });
  }
  return [...taught.values()];
}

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
  if (isBlank(before) && !isBlank(after))
    return { pattern: `Fill in with ${quote(after)}`, broadPattern: 'Fill in as in labelled rows' };
  const edits = diff(before, after);
  const steps = asRewrites(before, after, edits) ?? edits;
  const [{ removed, inserted }] = steps;
  const isOneEdit = steps.every((step) => step.removed === removed && step.inserted === inserted);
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
  cells: Column,
  column: number,
  valueCounts: Uint32Array,
  corrections: readonly Correction[],
): Corrector[] {
  const [values, codes] = [textsOf(cells), cells.codes];
  const encode = byValue(valueCounts, (code) => {
    const before = values.at(code);
    return { before, categories: categoriesOf(before) };
  });
  const describe = byValue(valueCounts, (code) =>
    memoise((after: string) => describeChange(encode(code).before, after)),
  );
  const taughtBy = memoise((isOwn: boolean) =>
    corrections.filter((correction) => (correction.column === column) === isOwn),
  );
  const grouped = memoise((isOwn: boolean) =>
    memoise(({ keyOf }: Encoding) => groupBy(taughtBy(isOwn), keyOf)),
  );

  const corrector = (model: Model, encoding: Encoding, isOwn: boolean, prior: number): Corrector[] => {
    if (!taughtBy(isOwn).some(model)) return [];
    const byKey = grouped(isOwn)(encoding);
    const lessonsOf = memoise((bearing: readonly Correction[]) => collectLessons(bearing, model));
    const suggestFor = (code: number, hiddenRow = -1): readonly Suggestion[] => {
      const bearing = byKey.get(encoding.keyOf(encode(code)));
      if (!bearing) return NONE;
      const { before } = encode(code);
      const found: { value: string; count: number; score: number; edit?: string }[] = [];
      let total = 0;
      for (const { lesson, rows } of lessonsOf(bearing)) {
        const value = lesson.apply(before);
        const count = value === before ? 0 : rows.length - Number(rows.includes(hiddenRow));
        if (count === 0) continue;
        const same =
          found.find((each) => each.value === value) ??
          found[found.push({ value, count: 0, score: 0, edit: undefined }) - 1];
        if (count > same.count) same.edit = lesson.key;
        same.count += count;
        total += count;
      }
      for (const each of found) each.score = each.count / total;
      return total === 0 ? NONE : commonestOf(found);
    };
    const suggestOnce = byValue(valueCounts, (code) => suggestFor(code));
    return [
      {
        kind: 'value',
        prior: isOwn ? prior : prior / 2,
        repeatsLabels: isOwn && encoding === BY_VALUE && model === swapper,
        suggest: (row, blind) => (blind && isOwn ? suggestFor(codes[row], row) : suggestOnce(codes[row])),
        explain: (row, { value, count }) => ({
          ...describe(codes[row])(value),
          reason: `The same change was made to ${counted(count, 'labelled cell')} ${encoding.phrase}${isOwn ? '' : ', elsewhere in the table'}`,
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
