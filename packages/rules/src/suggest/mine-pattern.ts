import { countOf, type Tallied } from './sample';

const RUN = /\d+|\p{L}+|./gsu;
const MOST_RUNS = 9;
const LONGEST_VALUE = 40;

const kindOf = (run: string): string => (/^\d/.test(run) ? '0' : /^\p{L}/u.test(run) ? 'a' : run);

/** The values that share the commonest key. */
function largestClass<Item extends Tallied>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const classes = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    classes.get(key)?.push(item) ?? classes.set(key, [item]);
  }
  return [...classes.values()].reduce((best, next) => (countOf(next) > countOf(best) ? next : best), []);
}

const escaped = (text: string): string =>
  text.replace(/[\\.*+?^$()[\]{}|]/g, (sign) => (sign === '$' ? '[$]' : `\\${sign}`));

/** What nearly all of the runs at one place have in common, and whether that says much. */
function patternOfRuns(runs: readonly Tallied[]): { pattern: string; isTight: boolean } {
  const isUsual = (some: readonly Tallied[]) => countOf(some) >= 0.95 * countOf(runs);
  const kind = kindOf(runs[0].value);
  const same = largestClass(runs, ({ value }) => value);
  if (kind !== '0' && isUsual(same)) return { pattern: escaped(same[0].value), isTight: false };
  const letters = ['[A-Z]', '[a-z]'].find((range) => {
    const all = new RegExp(`^${range}+$`);
    return isUsual(runs.filter(({ value }) => all.test(value)));
  });
  const symbol = kind === '0' ? '\\d' : (letters ?? '\\p{L}');
  const lengths = [...new Set(runs.map(({ value }) => value.length))];
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const sameLength = largestClass(runs, ({ value }) => value.length);
  const { length } = sameLength[0].value;
  // One digit more or less is how amounts differ, so a count of digits must be nearly universal.
  if (isUsual(sameLength)) return { pattern: length > 1 ? `${symbol}{${length}}` : symbol, isTight: true };
  return {
    pattern: longest <= 2 ? `${symbol}{${shortest},${longest}}` : `${symbol}+`,
    isTight: kind === '0',
  };
}

/** A pattern for the column's commonest shape, if it is a code or an amount rather than free text. */
export function minePattern(tally: readonly Tallied[], leastShare: number): string | undefined {
  const shaped = tally
    .filter(({ value }) => value.length <= LONGEST_VALUE)
    .map((item) => ({ ...item, runs: item.value.match(RUN) ?? [] }));
  const usual = largestClass(shaped, ({ runs }) => runs.map(kindOf).join(''));
  if (countOf(usual) < leastShare * countOf(tally) || usual[0].runs.length > MOST_RUNS) return undefined;
  const parts = usual[0].runs.map((_, at) =>
    patternOfRuns(usual.map(({ runs, count }) => ({ value: runs[at], count }))),
  );
  return parts.some(({ isTight }) => isTight) ? parts.map(({ pattern }) => pattern).join('') : undefined;
}
