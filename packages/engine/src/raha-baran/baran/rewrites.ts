import type { Splice } from '@emend/text';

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

const LETTER = /\p{L}/u;

/** One edit for the whole changed stretch. An insertion is found by the word before it and the character after. */
function spanning(before: readonly string[], after: readonly string[], edits: readonly Splice[]): Splice {
  const [first, last] = [edits[0], edits[edits.length - 1]];
  const changedEnd = last.at + [...last.removed].length;
  const context = first.at === changedEnd ? 1 : 0;
  const end = changedEnd + context;
  let at = Math.max(0, first.at - context);
  while (context > 0 && at > 0 && LETTER.test(before[at - 1])) at--;
  return {
    at,
    removed: before.slice(at, end).join(''),
    inserted: after.slice(at, end + after.length - before.length).join(''),
  };
}

/** Rewrites that turn `before` into `after`, if there are any. Replacing a whole value is no rewrite. */
export function asRewrites(before: string, after: string, edits: readonly Splice[]): Rewrite[] | undefined {
  const characters = [...before];
  const locate = ({ at, removed, inserted }: Splice): Rewrite => {
    if (at + [...removed].length === characters.length) return { where: 'end', removed, inserted };
    return { where: at === 0 ? 'start' : 'everywhere', removed, inserted };
  };
  const isUsable = ({ where, removed }: Rewrite) =>
    removed !== before && (removed !== '' || where !== 'everywhere');
  return [edits, [spanning(characters, [...after], edits)]]
    .map((each) => each.map(locate))
    .find((rewrites) => rewrites.every(isUsable) && applyRewrites(before, rewrites) === after);
}
