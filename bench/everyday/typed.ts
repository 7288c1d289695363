import { seededRandom, tableFromRows } from '@emend/table';
import { pick } from '../spoil';
import type { Country } from './country';

const STRAY_SHARE = 0.15;
const STRAY_SPACES: ((text: string) => string)[] = [
  (text) => `${text} `,
  (text) => ` ${text}`,
  (text) => `${text}\u00a0`,
  (text) => `${text}\u200b`,
  (text) => (text.includes(' ') ? text.replace(' ', '  ') : `${text}\t`),
  (text) => (text.includes(' ') ? text.replaceAll(' ', '\u00a0') : `${text}  `),
];

/** Each column has a house style, and up to three in ten of its cells are written some other way. */
export function typedTable(country: Country, rowCount: number) {
  const header = Object.keys(country.typed);
  const columns = Object.entries(country.typed).map(([name, kind]) => {
    const random = seededRandom(1, 'typed', country.locale, name);
    const share = 0.12 + 0.16 * random();
    return Array.from({ length: rowCount }, () => {
      const [clean, ...spellings] = kind(country, random);
      const others = [...spellings, country.habit?.(clean) ?? clean].filter((text) => text !== clean);
      if (random() >= share) return { clean, dirty: clean };
      const isStray = others.length === 0 || random() < STRAY_SHARE;
      return { clean, dirty: isStray ? pick(STRAY_SPACES, random)(clean) : pick(others, random) };
    });
  });
  const side = (name: 'dirty' | 'clean') =>
    tableFromRows(
      header,
      columns[0].map((_, row) => columns.map((cells) => cells[row][name])),
    );
  return { dirty: side('dirty'), clean: side('clean') };
}
