import { isBlank } from '../profile/column-profile';
import type { Edit } from './edits';

/** An edit that is found by its text rather than by its position, and so carries over to values of any length. */
export interface Rewrite {
  readonly where: 'start' | 'end' | 'everywhere';
  readonly removed: string;
  readonly inserted: string;
}

export function applyRewrites(text: string, rewrites: readonly Rewrite[]): string {
  let result = text;
  for (const { where, removed, inserted } of rewrites) {
    if (!result.includes(removed)) continue;
    if (where === 'everywhere') result = result.split(removed).join(inserted);
    else if (where === 'start' && result.startsWith(removed))
      result = inserted + result.slice(removed.length);
    else if (where === 'end' && result.endsWith(removed))
      result = result.slice(0, result.length - removed.length) + inserted;
  }
  return result;
}

/** The edits as rewrites, if those also turn `before` into `after`. Filling in a blank is no rewrite. */
export function asRewrites(before: string, after: string, edits: readonly Edit[]): Rewrite[] | undefined {
  const length = [...before].length;
  const rewrites = edits.map(({ at, removed, inserted }): Rewrite => {
    if (at + [...removed].length === length) return { where: 'end', removed, inserted };
    return { where: at === 0 ? 'start' : 'everywhere', removed, inserted };
  });
  const hasNoPlace = rewrites.some(({ where, removed }) => where === 'everywhere' && removed === '');
  return isBlank(before) || hasNoPlace || applyRewrites(before, rewrites) !== after ? undefined : rewrites;
}
