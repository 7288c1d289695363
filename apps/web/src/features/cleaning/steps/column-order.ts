/** The fewest columns to put first so that, with the others keeping their order, `before` becomes `after`. */
export function leadersOf(before: readonly number[], after: readonly number[]): number[] {
  let count = after.length - 1;
  while (count > 0 && before.indexOf(after[count - 1]) < before.indexOf(after[count])) count--;
  return after.slice(0, count);
}
