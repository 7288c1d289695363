import { groupBy } from '@emend/table';
import { countOf, type Tallied } from './sample';

const RUN = /\d+|\p{L}+|./gsu;
const MOST_RUNS = 9;
const LONGEST_VALUE = 40;

const kindOf = (run: string): string => (/^\d/.test(run) ? '0' : /^\p{L}/u.test(run) ? 'a' : run);

/** The values that share the commonest key. */
function largestClass<Item extends Tallied>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const classes = groupBy(items, keyOf);
  return [...classes.values()].reduce((best, next) => (countOf(next) > countOf(best) ? next : best), []);
}

const escaped = (text: string): string =>
  text.replace(/[\\.*+?^$()[\]{}|]/g, (sign) => (sign === '$' ? '[$]' : `\\${sign}`));

/** What nearly all of the runs at one place have in common. */
function patternOfRuns(runs: readonly Tallied[]): string {
  const isUsual = (some: readonly Tallied[]) => countOf(some) >= 0.95 * countOf(runs);
  const kind = kindOf(runs[0].value);
  const same = largestClass(runs, ({ value }) => value);
  if (kind !== '0' && isUsual(same)) return escaped(same[0].value);
  const letters = ['[A-Z]', '[a-z]'].find((range) => {
    const all = new RegExp(`^${range}+$`);
    return isUsual(runs.filter(({ value }) => all.test(value)));
  });
  const symbol = kind === '0' ? '\\d' : (letters ?? '\\p{L}');
  const lengths = [...new Set(runs.map(({ value }) => value.length))];
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const sameLength = largestClass(runs, ({ value }) => value.length);
  const { length } = sameLength[0].value;
  if (isUsual(sameLength)) return length > 1 ? `${symbol}{${length}}` : symbol;
  return longest <= 2 ? `${symbol}{${shortest},${longest}}` : `${symbol}+`;
}

/** A pattern for the column's commonest shape, if it is a code or an amount rather than free text. */
export function minePattern(tally: readonly Tallied[], leastShare: number): string | undefined {
  const shaped = tally
    .filter(({ value }) => value.length <= LONGEST_VALUE)
    .map((item) => ({ ...item, runs: item.value.match(RUN) ?? [] }));
  const usual = largestClass(shaped, ({ runs }) => runs.map(kindOf).join(''));
  if (countOf(usual) < leastShare * countOf(tally) || usual[0].runs.length > MOST_RUNS) return undefined;
  const pattern = usual[0].runs
    .map((_, at) => patternOfRuns(usual.map(({ runs, count }) => ({ value: runs[at], count }))))
    .join('');
  return /\\d|\[A-Z\]\{/.test(pattern) ? pattern : undefined;
}
