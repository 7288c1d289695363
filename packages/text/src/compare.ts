import { editScript } from './edit-script';

/** One character added, dropped or replaced, or two neighbours swapped. */
export const isOneEditApart = (a: string, b: string): boolean => editScript(a, b, 1)?.length === 1;

/** From 0 to 1: the share of the longer text that the other matches, counted from the left or from the right. */
export function overlap(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let matches = 0;
  for (let index = 0; index < shorter; index++) {
    const fromRight = shorter - index;
    if (
      a.charCodeAt(index) === b.charCodeAt(index) ||
      a.charCodeAt(a.length - fromRight) === b.charCodeAt(b.length - fromRight)
    )
      matches++;
  }
  return matches / Math.max(a.length, b.length, 1);
}
