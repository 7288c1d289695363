import { Pattern } from '@emend/rules';

/** Marks that seldom do anything but separate come first. A space is the last resort. */
const SEPARATORS = ['\t', '\n', '|', ';', ',', ' - ', '/', ':', '-', '_', '@', ' '];
/** A separator gives way to a later one that is in this many times as many values. */
const OUTNUMBERED = 5;
const MAX_PARTS = 20;
const VALUES_TRIED = 5000;

export function spreadOver<Item>(items: readonly Item[], count = VALUES_TRIED): Item[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, at) => at % stride === 0);
}

export function guessSeparator(values: readonly string[]): string {
  const tried = spreadOver(values).map((value) => value.trim());
  const counts = SEPARATORS.map((mark) => tried.filter((value) => value.includes(mark)).length);
  const most = Math.max(...counts);
  return most === 0 ? ',' : SEPARATORS[counts.findIndex((count) => count * OUTNUMBERED >= most)];
}

const mostOf = (values: readonly string[], count: (value: string) => number) =>
  Math.min(
    MAX_PARTS,
    values.reduce((most, value) => Math.max(most, count(value)), 2),
  );

/** Enough columns for the value with the most parts, within reason. */
export const countAtSeparator = (values: readonly string[], separator: string): number =>
  mostOf(values, (value) => value.trim().split(separator === ' ' ? / +/ : separator, MAX_PARTS).length);

/** A pattern with groups has a part for each, and no other number will do. */
export function countByPattern(values: readonly string[], source: string) {
  const pattern = new Pattern(source);
  if (pattern.groupCount > 0) return { partCount: pattern.groupCount, isCountFixed: true };
  const partCount = mostOf(spreadOver(values), (value) => [...pattern.matchesIn(value)].length + 1);
  return { partCount, isCountFixed: false };
}
