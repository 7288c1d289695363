/** Whether one character was added, dropped or changed, or two neighbours were swapped. */
export function isOneEditApart(a: string, b: string): boolean {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  if (a.length !== b.length)
    return a.slice(at + +(a.length > b.length)) === b.slice(at + +(b.length > a.length));
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  const rest = at + (isSwap ? 2 : 1);
  return a.slice(rest) === b.slice(rest);
}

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
