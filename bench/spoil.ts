import { type Random, rowAt, seededRandom, type Table, tableFromRows } from '@emend/table';

/** Makes a value wrong. `other` is the value of another row. */
export type Mistake = (value: string, other: string, random: Random) => string;

export const pick = <Item>(items: ArrayLike<Item>, random: Random): Item =>
  items[Math.floor(random() * items.length)];

/** `edit` replaces two neighbouring characters, given a key of the same kind. */
const slip =
  (edit: (first: string, second: string, key: string) => string): Mistake =>
  (value, _, random) => {
    const characters = [...value];
    const at = Math.floor(random() * characters.length);
    const [first = '', second = ''] = characters.slice(at);
    const key = pick(/\d/.test(first) ? '0123456789' : 'abcdefghijklmnopqrstuvwxyz', random);
    return characters
      .toSpliced(at, 2, edit(first, second, /[A-Z]/.test(first) ? key.toUpperCase() : key))
      .join('');
  };

const substitute = slip((_, second, key) => key + second);
const SLIPS = [
  substitute,
  slip((first, second, key) => first + key + second),
  slip((_, second) => second),
  slip((first, second) => second + first),
];
export const anySlip: Mistake = (value, other, random) => pick(SLIPS, random)(value, other, random);
export const anotherValue: Mistake = (_, other) => other;

const MISTAKES: Mistake[] = [
  anySlip,
  anySlip,
  substitute,
  anotherValue,
  anotherValue,
  () => '',
  (_value, _other, random) => pick(['', 'NULL', '?'], random),
  () => '9999',
  (value) => (value === value.toUpperCase() ? value.toLowerCase() : value.toUpperCase()),
  (value) => `${value} `,
  (value) => `(${value})`,
  (value) => value.replaceAll(' ', '_').replaceAll('.', ','),
  (value) =>
    /^\d+$/.test(value) ? `${value}00` : value.slice(0, Math.ceil(value.length * 0.6)).toWellFormed(),
];

const DIRTY_COLUMN_SHARE = 0.6;
const ERROR_SHARES = [0.01, 0.02, 0.05, 0.1];

/** A clean table with everyday mistakes made in it: each dirty column gets one or two kinds, at a rate of its own. */
export function spoil(clean: Table, seed: number): Table {
  const rows = Array.from({ length: clean.rowCount }, (_, row) => rowAt(clean, row));
  clean.columns.forEach(({ values, codes }, column) => {
    const random = seededRandom(seed, 'spoil', column);
    if (random() >= DIRTY_COLUMN_SHARE) return;
    const [kinds, share] = [[pick(MISTAKES, random), pick(MISTAKES, random)], pick(ERROR_SHARES, random)];
    for (const cells of rows) {
      if (random() < share)
        cells[column] = pick(kinds, random)(cells[column], values[pick(codes, random)], random);
    }
  });
  return tableFromRows(clean.header, rows);
}
