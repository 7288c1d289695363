import {
  type Column,
  countCodes,
  isBlank,
  keepRows,
  sampleIndexes,
  seededRandom,
  textsOf,
} from '@emend/table';
import { z } from 'zod';
import { preview } from '../../plain-words';

/** How a column's new values are unlike its earlier ones. `count` is of the cells that show it. */
export const valueDriftSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['newFormat', 'newCategory']), count: z.int(), examples: z.array(z.string()) }),
  z.object({ kind: z.literal('moreBlanks'), count: z.int(), shareBefore: z.number(), shareNow: z.number() }),
]);

type ValueDrift = z.infer<typeof valueDriftSchema>;
type Counted = { readonly value: string; readonly count: number };

/** Fewer earlier cells show no habit. */
const MIN_KNOWN = 20;
/** Fewer cells are stray errors, which cleaning finds. */
const [MIN_CELLS, MIN_SHARE] = [3, 0.05];
const MAX_FORMATS = 5;
const MAX_CATEGORIES = 30;
const MIN_BLANK_RISE = 0.2;
/** In standard errors. */
const MIN_SURPRISE = 4;
const EXAMPLES = 3;
/** A column with more values has no categories, and a sample shows its formats. */
const SAMPLE_SIZE = 10_000;

const total = (items: readonly { count: number }[]) => items.reduce((sum, { count }) => sum + count, 0);

/** How many cells hold some values, and the commonest of those. A column may have millions, which are not kept. */
class Tally {
  count = 0;
  readonly commonest: Counted[] = [];

  constructor(values: Iterable<Counted> = []) {
    for (const value of values) this.add(value);
  }

  add(value: Counted): this {
    this.count += value.count;
    const place = this.commonest.findLastIndex(({ count }) => count >= value.count) + 1;
    if (place < EXAMPLES) this.commonest.splice(place, 0, value);
    if (this.commonest.length > EXAMPLES) this.commonest.pop();
    return this;
  }
}

function* filledValues(column: Column): Generator<Counted> {
  const [texts, counts] = [textsOf(column), countCodes(column)];
  for (let code = 0; code < counts.length; code++) {
    const value = counts[code] > 0 ? texts.at(code) : '';
    if (!isBlank(value)) yield { value, count: counts[code] };
  }
}

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Coarse, so that one way of writing has one format: all plain numbers do, and all runs of words. A year has its own mark. */
function formatOf(value: string): string {
  const text = value.slice(0, 100).trim();
  if (NUMBER.test(text)) return '9';
  return text
    .replace(/\p{L}[\p{L}\p{M}]*([ '’.,&()-]+\p{L}[\p{L}\p{M}]*)*[.)]?/gu, 'a')
    .replace(/\d+/g, (digits) => (digits.length === 4 && /[-/.]\d+[-/.]/.test(text) ? 'Y' : '9'));
}

const named = (kind: 'newFormat' | 'newCategory', tallies: readonly Tally[]): ValueDrift => ({
  kind,
  count: total(tallies),
  examples: new Tally(tallies.flatMap(({ commonest }) => commonest)).commonest.map(({ value }) =>
    preview(value),
  ),
});

function byFormat(values: Iterable<Counted>): [format: string, tally: Tally][] {
  const tallies = new Map<string, Tally>();
  for (const one of values) {
    const format = formatOf(one.value);
    tallies.set(format, (tallies.get(format) ?? new Tally()).add(one));
  }
  return [...tallies];
}

/** Only where a few formats have served for nearly every cell. One that was itself a stray is still new. */
function newFormats(known: readonly Counted[], fresh: Iterable<Counted>, freshCount: number): Tally[] {
  const cellCount = total(known);
  const usual = byFormat(known).filter(([, { count }]) => count >= 0.01 * cellCount);
  const covered = total(usual.map(([, tally]) => tally));
  if (usual.length > MAX_FORMATS || covered < 0.97 * cellCount) return [];
  const least = Math.max(MIN_CELLS, MIN_SHARE * freshCount);
  return byFormat(fresh).flatMap(([format, tally]) =>
    tally.count >= least && !usual.some(([own]) => own === format) ? tally : [],
  );
}

/** Only where a few words recur. The share of cells whose value came once is the chance of one more (Good–Turing). */
function newCategories(
  known: readonly Counted[],
  fresh: Iterable<Counted>,
  isKnown: (value: string) => boolean,
) {
  const cellCount = total(known);
  const once = known.filter(({ count }) => count === 1).length;
  const areWords = total(known.filter(({ value }) => /^\P{N}+$/u.test(value))) > cellCount / 2;
  if (!areWords || known.length > Math.min(MAX_CATEGORIES, cellCount / 5) || once > 0.05 * cellCount)
    return [];
  const tally = new Tally();
  for (const one of fresh) if (one.count > 1 && !isKnown(one.value)) tally.add(one);
  return tally.count > 0 ? [tally] : [];
}

function moreBlanks(before: Column, now: Column, known: readonly Counted[], freshCount: number) {
  const [had, has] = [before.codes.length, now.codes.length];
  const [blanks, count] = [had - total(known), has - freshCount];
  const [shareBefore, shareNow, pooled] = [blanks / had, count / has, (blanks + count) / (had + has)];
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / had + 1 / has));
  const isJump =
    count >= MIN_CELLS && shareNow - shareBefore >= Math.max(MIN_BLANK_RISE, MIN_SURPRISE * error);
  return isJump ? [{ kind: 'moreBlanks' as const, count, shareBefore, shareNow }] : [];
}

const loosely = (value: string) => value.trim().toLowerCase();

function compareValues(before: Column, now: Column): ValueDrift[] {
  if (before.codes.length < MIN_KNOWN || now.codes.length === 0) return [];
  const [known, freshCount] = [[...filledValues(before)], new Tally(filledValues(now)).count];
  const drift: ValueDrift[] = moreBlanks(before, now, known, freshCount);
  if (total(known) < MIN_KNOWN) return drift;
  const formats = newFormats(known, filledValues(now), freshCount);
  if (formats.length > 0) return [...drift, named('newFormat', formats)];
  const spellings = new Set(known.slice(0, MAX_CATEGORIES).map(({ value }) => loosely(value)));
  const categories = newCategories(known, filledValues(now), (value) => spellings.has(loosely(value)));
  return categories.length > 0 ? [...drift, named('newCategory', categories)] : drift;
}

function thinned(column: Column): Column {
  const { length } = column.codes;
  if (Math.min(length, textsOf(column).length) <= SAMPLE_SIZE) return column;
  return keepRows(column, sampleIndexes(length, SAMPLE_SIZE, seededRandom(1)));
}

/** `before` is the column as earlier files had it, and `now` its cells in the rows that are new or changed. */
export function findDrift(before: Column, now: Column): ValueDrift[] {
  const [known, sample] = [thinned(before), thinned(now)];
  const found = compareValues(known, sample);
  return found.length > 0 && sample !== now ? compareValues(known, now) : found;
}
