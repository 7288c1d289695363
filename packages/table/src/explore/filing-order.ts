const DECIMAL = /^-?(\d+(\.\d*)?|\.\d+)$/;
const collator = new Intl.Collator('en', { numeric: true });

const compareUnits = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);
const compareText = (a: string, b: string) => collator.compare(a, b) || compareUnits(a, b);

/** Numbers by size, then text as a person would file it. */
export function compareValues(a: string, b: string): number {
  const [aIsNumber, bIsNumber] = [DECIMAL.test(a), DECIMAL.test(b)];
  if (aIsNumber !== bIsNumber) return aIsNumber ? -1 : 1;
  return (aIsNumber && Number(a) - Number(b)) || compareText(a, b);
}

/** Compares much as the collator does, at a fraction of the cost: digits are led by their count. */
const roughKey = (value: string) =>
  value.toLowerCase().replace(/\d+/g, (digits) => String.fromCharCode(48 + digits.length) + digits);

/** The codes, by `compareValues`. Text is first put roughly in order, which leaves the collator little to do. */
export function orderCodes(values: readonly string[]): Uint32Array {
  const sizes = Float64Array.from(values, (value) => (DECIMAL.test(value) ? Number(value) : Number.NaN));
  const keys = values.map((value, code) => (Number.isNaN(sizes[code]) ? roughKey(value) : ''));
  const codes = [...values.keys()];
  const numbers = codes
    .filter((code) => !Number.isNaN(sizes[code]))
    .sort((a, b) => sizes[a] - sizes[b] || compareText(values[a], values[b]));
  const texts = codes
    .filter((code) => Number.isNaN(sizes[code]))
    .sort((a, b) => compareUnits(keys[a], keys[b]))
    .sort((a, b) => compareText(values[a], values[b]));
  return Uint32Array.from(numbers.concat(texts));
}

/** The order of all the values, given that of the first ones. Each of the rest is placed by bisection. */
export function extendOrder(known: Uint32Array, values: readonly string[]): Uint32Array {
  const order = new Uint32Array(values.length);
  let taken = 0;
  orderCodes(values.slice(known.length)).forEach((added, placed) => {
    const code = known.length + added;
    let [low, high] = [taken, known.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compareValues(values[known[middle]], values[code]) < 0) low = middle + 1;
      else high = middle;
    }
    order.set(known.subarray(taken, low), taken + placed);
    order[low + placed] = code;
    taken = low;
  });
  order.set(known.subarray(taken), taken + values.length - known.length);
  return order;
}
