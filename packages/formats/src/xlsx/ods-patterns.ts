import { childOf, decoded, type Element, isTrue } from './xml';

const CALENDAR: Record<string, string> = {
  year: 'yyyy',
  month: 'mmm',
  day: 'dd',
  minutes: ':mm',
  seconds: ':ss',
};

/** By a cell style's name, its number format in Excel's notation, as far as that bears on how a cell is read. */
export function odsPatterns(styles: readonly Element[]): Map<string, string> {
  const named = (some: readonly Element[]) =>
    new Map(some.map((style) => [style.attributes['style:name'], style]));
  const cellStyles = named(styles.filter(({ attributes }) => attributes['style:family'] === 'table-cell'));
  const formats = named(styles.filter(({ tag }) => tag.startsWith('number:')));
  const patterns = new Map<string, string>();
  for (const [name, style] of cellStyles) {
    const lineage = new Set([style]);
    for (const { attributes } of lineage)
      lineage.add(cellStyles.get(attributes['style:parent-style-name']) ?? style);
    const [formatName] = [...lineage].flatMap(({ attributes }) => attributes['style:data-style-name'] ?? []);
    const format = formats.get(formatName);
    // The look of positive numbers is a format of its own, which the one for the rest refers to first.
    const positive =
      formats.get(childOf(format, 'map')?.attributes['style:apply-style-name'] ?? '') ?? format;
    if (positive) patterns.set(name, positive.children.map((part) => partOf(part, positive)).join(''));
  }
  return patterns;
}

const quoted = (text: string): string => text.replace(/./gsu, '\\$&');

function partOf(part: Element, format: Element): string {
  switch (part.name) {
    case 'number':
      return digitsOf(part);
    case 'text':
    case 'currency-symbol':
      if (format.name === 'percentage-style') return decoded(part.markup).includes('%') ? '%' : '';
      return /date|time/.test(format.name) ? ' ' : quoted(decoded(part.markup));
    case 'hours':
      return format.attributes['number:truncate-on-overflow'] === 'false' ? '[hh]' : 'hh';
    default:
      return CALENDAR[part.name] ?? '';
  }
}

function digitsOf({ attributes, children }: Element): string {
  const count = (name: string) => Math.min(Number(attributes[`number:${name}`] ?? 0), 30);
  if (attributes['number:display-factor']) return '0,';
  if (attributes['number:decimal-places'] === undefined && count('min-integer-digits') <= 1) return 'General';
  const places = Array<string>(count('min-integer-digits')).fill('0');
  // Text within a code is placed by the number of digits to its right.
  for (const text of children) {
    const position = Math.min(Number(text.attributes['number:position']), 30);
    while (places.length <= position) places.unshift('#');
    places[places.length - 1 - position] += quoted(decoded(text.markup));
  }
  const whole = isTrue(attributes['number:grouping']) ? '#,##0' : places.join('') || '#';
  const least = count('number:min-decimal-places' in attributes ? 'min-decimal-places' : 'decimal-places');
  return count('decimal-places') > 0
    ? `${whole}.${'0'.repeat(least).padEnd(count('decimal-places'), '#')}`
    : whole;
}
