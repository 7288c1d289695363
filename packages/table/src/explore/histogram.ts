import type { IndexedColumn } from './dictionary';
import type { Mask } from './mask';
import { type Ruler, spell } from './measure';

const SAMPLE_SIZE = 1000;
/** The share at each end that does not stretch the axis, so that one wild value cannot flatten the chart. */
const TAIL = 0.01;

/** Bins of equal width. The first and last also take all that lies beyond them. */
interface Axis {
  readonly ruler: Ruler;
  readonly start: number;
  readonly step: number;
  readonly binCount: number;
}

interface Bin {
  readonly count: number;
  /** Its least and greatest value, so that the range between them selects exactly its rows. Empty if it has none. */
  readonly from: string;
  readonly to: string;
}

/** The least of 1, 2, 5, 10, 20… that is wide enough, so that bins hold equally many round values. */
function roundStep(least: number): number {
  const unit = 10 ** Math.floor(Math.log10(least));
  return unit * ([1, 2, 5].find((factor) => unit * factor >= least) ?? 10);
}

/** By the first of the rulers that reads at least half of an even sample of the filled rows. */
export function chooseAxis(
  { codes, dictionary }: IndexedColumn,
  filled: Mask,
  rulers: readonly Ruler[],
  maxBins: number,
): Axis | null {
  const rows = filled.rows();
  const stride = Math.ceil(rows.length / SAMPLE_SIZE);
  const sample: string[] = [];
  for (let place = 0; place < rows.length; place += stride)
    sample.push(dictionary.texts.at(codes[rows[place]]));
  for (const ruler of rulers) {
    const amounts = sample
      .map((value) => (ruler.scale === 'date' ? Math.floor(ruler.measure(value)) : ruler.measure(value)))
      .filter((amount) => !Number.isNaN(amount));
    if (amounts.length === 0 || 2 * amounts.length < sample.length) continue;
    amounts.sort((a, b) => a - b);
    const cut = Math.floor(TAIL * amounts.length);
    const [low, high] = [amounts[cut], amounts[amounts.length - 1 - cut]];
    const fitted = roundStep(high / (maxBins - 1) - low / (maxBins - 1)) || 1;
    const step = amounts.every(Number.isInteger) ? Math.max(1, fitted) : fitted;
    const [first, last] = [Math.floor(low / step), Math.floor(high / step)];
    return { ruler, start: first * step, step, binCount: Math.min(maxBins, last - first + 1 || 1) };
  }
  return null;
}

/** `others` counts the rows whose value is not on the scale, blanks included. */
export function countBins(
  counts: Uint32Array,
  measures: Float64Array,
  { ruler: { scale }, start, step, binCount }: Axis,
) {
  const totals = new Uint32Array(binCount);
  const least = new Float64Array(binCount).fill(Number.POSITIVE_INFINITY);
  const greatest = new Float64Array(binCount).fill(Number.NEGATIVE_INFINITY);
  let others = 0;
  for (let code = 0; code < counts.length; code++) {
    if (counts[code] === 0) continue;
    const amount = measures[code];
    if (Number.isNaN(amount)) {
      others += counts[code];
      continue;
    }
    const bin = Math.max(0, Math.min(binCount - 1, Math.floor((amount - start) / step)));
    totals[bin] += counts[code];
    if (amount < least[bin]) least[bin] = amount;
    if (amount > greatest[bin]) greatest[bin] = amount;
  }
  const bins = Array.from(totals, (count, bin): Bin => {
    const [from, to] = [least[bin], greatest[bin]].map((amount) => (count > 0 ? spell(amount, scale) : ''));
    return { count, from, to };
  });
  return { scale, bins, others };
}
