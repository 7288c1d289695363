import type { Table } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import type { Lexicon } from '../values/lexicon';
import { type ColumnCounts, sampleNulls } from './column-counts';

const SAMPLE_ROWS = 500;
const MIN_TOGETHER = 8;
/** How far from chance to always the other column's nulls must follow this one's. */
const MIN_LIFT = 0.15;

/** The columns that tend to be null in the same rows. Nulls that come together often mean "does not apply". */
export function findNullPartners(table: Table, column: number, profiles: readonly ColumnCounts[]): number[] {
  const sample = sampleNulls(table.columns[column].codes, profiles[column], SAMPLE_ROWS);
  return [...profiles.keys()].filter((other) => {
    const { nulls, nullCount } = profiles[other];
    if (other === column || nullCount < MIN_TOGETHER) return false;
    const { codes } = table.columns[other];
    let together = 0;
    for (let at = 0; at < sample.length; at++) together += Number(hasBit(nulls, codes[sample[at]]));
    const byChance = (sample.length * nullCount) / table.rowCount;
    return together >= MIN_TOGETHER && together - byChance > MIN_LIFT * (sample.length - byChance);
  });
}

export function countNulls(partners: readonly Lexicon[], row: number): number {
  let count = 0;
  for (const { profile, codes } of partners) if (hasBit(profile.nulls, codes[row])) count++;
  return count;
}
