export const DECIMAL = /^-?(\d+(\.\d*)?|\.\d+)$/;
const collator = new Intl.Collator('en', { numeric: true });

const compareText = (a: string, b: string) => collator.compare(a, b) || (a < b ? -1 : a > b ? 1 : 0);

/** Numbers by size, then text as a person would file it. */
export function compareValues(a: string, b: string): number {
  const aIsNumber = DECIMAL.test(a);
  if (aIsNumber !== DECIMAL.test(b)) return aIsNumber ? -1 : 1;
  return (aIsNumber && Number(a) - Number(b)) || compareText(a, b);
}
