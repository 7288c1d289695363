import { type Random, seededRandom } from '@emend/table';
import { pick } from '../spoil';
import type { Country, Topic } from './country';
import { between, skewed } from './draw';
import { unaccented } from './print';
import { drawRows, type Row, tableOf } from './sound';
import { address, product, remark } from './topics';

const SHIFTED_SHARE = 0.008;

const client: Topic = ({ bodies, trades }, random) => ({
  Client: skewed(bodies, random)[0],
  Sector: skewed(trades, random),
});

/** A letter is dropped, doubled or swapped with the next, or a vowel is misheard. The first letter stays. */
function misspell(text: string, random: Random): string {
  const inner = [...text.matchAll(/(?<=\p{L})\p{L}(?=\p{L})/gu)];
  if (inner.length === 0) return text;
  const { index } = pick(inner, random);
  const [first, second] = text.slice(index);
  const misheard = first.replace(/[aeiou]/, () => pick('aeiou', random));
  const slips = [second, first + first + second, second + first, misheard + second];
  return text.slice(0, index) + pick(slips, random) + text.slice(index + 2);
}

/** A column, the share of its cells, and what becomes of them. A cell meets one mistake at most. */
type Mistake = [column: string, share: number, edit: (text: string) => string];

const mistakes = (country: Country, random: Random): Mistake[] => [
  [
    'Client',
    0.08,
    (text) => pick(country.bodies.find(([name]) => name === text)?.slice(1) ?? [text], random),
  ],
  ['Client', 0.015, (text) => misspell(text, random)],
  ['Sector', 0.25, (text) => text.toLowerCase()],
  ['Sector', 0.03, (text) => text.toUpperCase()],
  ['City', 0.015, (text) => misspell(text, random)],
  ['City', 0.05, unaccented],
  ['Region', 0.006, () => skewed(country.places, random)[1]],
  ['Product', 0.01, (text) => misspell(text, random)],
  ['Aisle', 0.004, () => product(country, random).Aisle],
  ['Remark', 0.03, (text) => misspell(text, random)],
];

/** A stray separator leaves a gap, and pushes the later cells to the right. */
function shift(row: Row, random: Random): Row {
  const cells = Object.values(row);
  cells.splice(between(1, cells.length - 3, random), 0, '');
  return Object.fromEntries(Object.keys(row).map((name, at) => [name, cells[at]]));
}

/** A well-kept table with the few errors that people make. */
export function messyTable(country: Country, rowCount: number) {
  const topics = new Set([client, address, product, country.topics[0], remark]);
  const rows = drawRows('messy', country, [...topics], rowCount);
  const random = seededRandom(1, 'mistakes', country.locale);
  const possible = mistakes(country, random);
  const spoiled = rows.map((row) => {
    // Only an empty last cell can be pushed off the end, or it could not be restored.
    if (row.Remark === '' && random() < SHIFTED_SHARE) return shift(row, random);
    const copy = { ...row };
    for (const [column, share, edit] of possible) {
      if (copy[column] === row[column] && random() < share) copy[column] = edit(row[column]);
    }
    return copy;
  });
  return { dirty: tableOf(spoiled), clean: tableOf(rows) };
}
