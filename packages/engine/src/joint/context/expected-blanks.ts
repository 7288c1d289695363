import type { Table } from '@emend/table';
import { bitsWhere, hasBit } from '@emend/table/bit-set';
import { highest } from '@emend/table/dependency-miner';
import { type ColumnCounts, sampleNulls } from './column-counts';

/** Another column that says when this one does not apply, as "heated: no" does for the number of heated rooms. */
export interface BlankReason {
  readonly column: number;
  /** A bit for each of its codes whose rows are nearly all null here. */
  readonly codes: Uint32Array;
}

const MIN_ROWS = 4;
const MIN_NULL_SHARE = 0.9;
/** Of the column's nulls, for the other column to be what explains them. */
const MIN_EXPLAINED = 0.5;
const MAX_VALUES = 1000;
/** With more nulls than this, a sample of them picks the few columns that are then counted in full. */
const SAMPLE_ROWS = 5000;
const SAMPLED_NULL_SHARE = 0.7;
const COUNTED_IN_FULL = 3;

/** How many nulls lie in the rows of codes that have little else. `nulls` and `counts` are by code. */
function explainedBy(nulls: Uint32Array, counts: Uint32Array, minShare: number) {
  const explains = (code: number) => nulls[code] >= Math.max(MIN_ROWS, minShare * counts[code]);
  let explained = 0;
  for (let code = 0; code < counts.length; code++) if (explains(code)) explained += nulls[code];
  return { explains, explained };
}

/** The column that accounts for most of this one's nulls, if any does. */
export function findBlankReason(
  { columns }: Table,
  column: number,
  profiles: readonly ColumnCounts[],
): BlankReason | undefined {
  const own = profiles[column];
  if (own.nullCount < MIN_ROWS) return undefined;
  const ownCodes = columns[column].codes;
  const sample = sampleNulls(ownCodes, own, SAMPLE_ROWS);
  const weight = Math.ceil(own.nullCount / SAMPLE_ROWS);
  const nulls = new Uint32Array(MAX_VALUES);
  const likely = profiles.flatMap(({ counts }, other) => {
    if (other === column || counts.length > MAX_VALUES) return [];
    const { codes } = columns[other];
    nulls.fill(0, 0, counts.length);
    for (let at = 0; at < sample.length; at++) nulls[codes[sample[at]]] += weight;
    const { explained } = explainedBy(nulls, counts, weight > 1 ? SAMPLED_NULL_SHARE : MIN_NULL_SHARE);
    return 2 * explained > MIN_EXPLAINED * own.nullCount ? { other, explained } : [];
  });
  let best: BlankReason | undefined;
  let mostExplained = MIN_EXPLAINED * own.nullCount;
  for (const { other } of highest(likely, COUNTED_IN_FULL, ({ explained }) => explained)) {
    const [{ counts }, { codes }] = [profiles[other], columns[other]];
    nulls.fill(0);
    for (let row = 0; row < codes.length; row++) if (hasBit(own.nulls, ownCodes[row])) nulls[codes[row]]++;
    const { explains, explained } = explainedBy(nulls, counts, MIN_NULL_SHARE);
    if (explained <= mostExplained) continue;
    mostExplained = explained;
    best = { column: other, codes: bitsWhere(counts.length, explains) };
  }
  return best;
}
