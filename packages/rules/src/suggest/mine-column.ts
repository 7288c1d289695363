import { ISO_DATE, ISO_DATE_TIME } from '../date-format';
import { folded, isTypoOf } from '../repair/near-keys';
import { NUMBER_FORMATS, type NumberFormat, typeTest, type ValueType } from '../value-type';
import { minePattern } from './mine-pattern';
import { type Candidate, countOf, type SampledColumn, type Tallied } from './sample';

/** The share of a column that a suggestion must fit. */
const LEAST_SHARE = { type: 2 / 3, pattern: 0.85 };
const MOST_LISTED = 12;
/** A shape is plain from this many values. */
const MOST_STUDIED = 2000;

const DATES = [
  ...['/', '-', '.'].flatMap((gap) =>
    [
      'DD MM YYYY',
      'MM DD YYYY',
      'YYYY MM DD',
      'D M YYYY',
      'M D YYYY',
      'DD MM YY',
      'MM DD YY',
      'D M YY',
      'M D YY',
    ].map((order) => order.replaceAll(' ', gap)),
  ),
  ...[
    ISO_DATE_TIME,
    `${ISO_DATE} HH:mm:ss`,
    `${ISO_DATE} HH:mm`,
    'DD/MM/YYYY HH:mm',
    'MM/DD/YYYY HH:mm',
    'YYYY-MM',
  ],
  ...['DD-MMM-YYYY', 'DD-MMM-YY', 'D MMM YYYY', 'D MMMM YYYY', 'MMM D, YYYY', 'MMMM D, YYYY'],
  ...['HH:mm:ss', 'HH:mm', 'H:mm', 'h:mm A'],
];

/** Strictest first, since the first of equals is chosen. */
const TYPES = [
  ...DATES.map((format): ValueType => ({ type: 'date', format })),
  ...(Object.keys(NUMBER_FORMATS) as NumberFormat[]).flatMap((format) =>
    (['integer', 'number'] as const).map((type): ValueType => ({ type, format })),
  ),
  ...(['email', 'uuid', 'url'] as const).map((type): ValueType => ({ type })),
];

const dayAndMonthSwapped = (format: string) => format.replace(/[DM]/g, (part) => (part === 'D' ? 'M' : 'D'));

/** The type that fits most values. A looser one must fit clearly more, or it would only excuse the errors. */
function mineType(tally: readonly Tallied[]): ValueType | undefined {
  const total = countOf(tally);
  const shareOf = (as: ValueType) => {
    const test = typeTest(as);
    return countOf(tally.filter(({ value }) => test(value))) / total;
  };
  let best: { as?: ValueType; share: number } = { share: 0 };
  for (const as of TYPES) {
    const share = best.share < 1 ? shareOf(as) : 0;
    if (share >= LEAST_SHARE.type && share > best.share + (as.type === 'date' ? 0 : 0.02))
      best = { as, share };
  }
  const { as, share } = best;
  if (as?.type !== 'date' || !/^[DM]/.test(as.format)) return as;
  // Where every day could be a month, the order would be a guess.
  const swapped = dayAndMonthSwapped(as.format);
  return DATES.includes(swapped) && shareOf({ ...as, format: swapped }) === share ? undefined : as;
}

/** Short codes are all a letter apart, so that counts only against one that is rare. */
function isNear(a: string, b: string, isRare: boolean): boolean {
  const differences =
    a.length === b.length ? a.split('').filter((unit, at) => unit !== b[at]).length : Infinity;
  return differences <= Math.max(a.length / 3, Number(isRare)) || isTypoOf(a, b);
}

/** The few values that make up the column, less those that are rare, of another sort, or typos for a common one. */
function mineValues({ tally, filledCount }: SampledColumn): string[] | undefined {
  const above = (share: number) => tally.filter(({ count }) => count >= Math.max(3, share * filledCount));
  const main = above(0.02);
  const hasLetter = ({ value }: Tallied) => /\p{L}/u.test(value);
  const isPlausible = (item: Tallied) =>
    main.some((other) => hasLetter(other) === hasLetter(item)) &&
    !main.some(
      (other) =>
        other.count >= 5 * item.count &&
        isNear(folded(item.value), folded(other.value), !main.includes(item)),
    );
  const kept = above(0.01).filter(isPlausible);
  const isList =
    main.filter(isPlausible).length >= 2 && kept.length <= MOST_LISTED && countOf(kept) >= 5 * kept.length;
  return isList && countOf(kept) >= 0.9 * filledCount ? kept.map(({ value }) => value) : undefined;
}

/** Required, and at most one of a value list, a type and a pattern. */
export function mineColumn(sampled: SampledColumn): Candidate[] {
  const { id: column, missingValues, filled, filledCount } = sampled;
  if (sampled.tally.length < 2) return [];
  const common = { column, missingValues };
  const required: Candidate[] =
    filledCount >= 0.95 * filled.length ? [{ rule: { kind: 'required', ...common }, merit: 0.4 }] : [];
  const stride = Math.ceil(sampled.tally.length / MOST_STUDIED);
  // Each value studied stands for its neighbours in the tally, except the commonest, which are all studied.
  const tally = sampled.tally.flatMap((item, at) => {
    if (at < MOST_STUDIED / 10) return [item];
    return at % stride === 0 ? [{ ...item, count: item.count * stride }] : [];
  });
  const as = mineType(tally);
  const values = mineValues(sampled);
  const pattern = minePattern(tally, LEAST_SHARE.pattern);
  const isCode = as?.type === 'integer' && /^\\d\{([4-9]|\d\d)\}$/.test(pattern ?? '');
  if (values && !as)
    return [{ rule: { kind: 'allowedValues', values, ...common }, merit: 0.75 }, ...required];
  if (as && !isCode) {
    return [
      { rule: { kind: 'type', as, ...common }, merit: as.type === 'integer' ? 0.6 : 0.75 },
      ...required,
    ];
  }
  return pattern ? [{ rule: { kind: 'pattern', pattern, ...common }, merit: 0.7 }, ...required] : required;
}
