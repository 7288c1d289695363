import { type Random, sampleIndexes, seededRandom, type Table, tableFromRows } from '@emend/table';
import type { RowPair } from '../answers';

const HEADER = ['Given name', 'Surname', 'Street', 'Town', 'Postcode', 'Born', 'Phone', 'E-mail'];
const SYLLABLES = [...'bcdfghklmnprstvw'].flatMap((first) =>
  ['a', 'e', 'i', 'o', 'u', 'an', 'el', 'or'].map((rest) => first + rest),
);
const ROADS = ['Road', 'Street', 'Lane', 'Avenue'];
const DAY_MS = 86_400_000;
const COPY_SHARE = 0.2;
const HOUSEMATE_SHARE = 0.1;

const below = (count: number, random: Random) => Math.floor(random() * count);
const digits = (count: number, random: Random) => String(below(10 ** count, random)).padStart(count, '0');

/** Draws from `count` invented names, a few of them far more often than the rest. */
function namesOf(count: number, random: Random): () => string {
  const names = Array.from({ length: count }, () =>
    Array.from({ length: 2 + below(2, random) }, () => SYLLABLES[below(SYLLABLES.length, random)]).join(''),
  ).map((name) => name[0].toUpperCase() + name.slice(1));
  return () => names[Math.floor(count * random() ** 2.5)];
}

function inventor(random: Random): (housemate?: readonly string[]) => string[] {
  const [given, surname, street, town] = [800, 8000, 4000, 500].map((count) => namesOf(count, random));
  return (housemate) => {
    const [first, place] = [given(), town()];
    const [last, ...address] = housemate?.slice(1, 5) ?? [
      surname(),
      `${1 + below(200, random)} ${street()} ${ROADS[below(ROADS.length, random)]}`,
      place,
      `${place.slice(0, 2).toUpperCase()}${digits(3, random)}`,
    ];
    const born = new Date((below(22_000, random) - 10_000) * DAY_MS).toISOString().slice(0, 10);
    const email = `${first}.${last}${digits(2, random)}@mail.example`.toLowerCase();
    return [first, last, ...address, born, `07${digits(9, random)}`, email];
  };
}

/** The row as it might be entered again: with typos, blanks, changed values, and sometimes its names swapped. */
function reenter(row: readonly string[], stranger: readonly string[], random: Random): string[] {
  const copy = row.map((value, column) => {
    const [draw, at] = [random(), below(value.length, random)];
    if (draw < 0.08) return value.slice(0, at) + value.slice(at + 1);
    if (draw < 0.16)
      return value.slice(0, at) + (/\d/.test(value[at]) ? digits(1, random) : 'e') + value.slice(at + 1);
    if (draw < 0.24) return '';
    if (draw < 0.28) return stranger[column];
    return draw < 0.33 ? value.toUpperCase() : value;
  });
  return random() < 0.05 ? [copy[1], copy[0], ...copy.slice(2)] : copy;
}

/**
 * Invented people, in random order, and pairs that link each copy to its original. A fifth of the rows are copies.
 * A tenth of the people share a surname and an address with another, and are not duplicates.
 */
export function generatePeople(rowCount: number, seed = 1): { table: Table; pairs: RowPair[] } {
  const random = seededRandom(seed, 'people');
  const invent = inventor(random);
  const places = sampleIndexes(rowCount, rowCount, random);
  const people = rowCount - Math.floor(rowCount * COPY_SHARE);
  const rows = new Array<string[]>(rowCount);
  const pairs: RowPair[] = [];
  places.forEach((place, index) => {
    const earlier = places[below(Math.min(index, people), random)];
    if (index < people) {
      rows[place] = invent(index > 0 && random() < HOUSEMATE_SHARE ? rows[earlier] : undefined);
    } else {
      rows[place] = reenter(rows[earlier], invent(), random);
      pairs.push([earlier, place]);
    }
  });
  return { table: tableFromRows(HEADER, rows), pairs };
}
