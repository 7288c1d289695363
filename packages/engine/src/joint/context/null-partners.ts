import type { Table } from '@emend/table';
import { rowsWith } from '@emend/table';
import { forEachBit, hasBit } from '@emend/table/bit-set';
import type { Lexicon } from '../values/lexicon';
import type { ValueProfile } from '../values/value-profile';

const SAMPLE_ROWS = 500;
const MIN_TOGETHER = 8;
/** How far from chance to always the other column's nulls must follow this one's. */
const MIN_LIFT = 0.15;

/** The columns that tend to be null in the same rows. Nulls that come together often mean "does not apply". */
export function findNullPartners(table: Table, column: number, profiles: readonly ValueProfile[]): number[] {
  const stride = Math.ceil(profiles[column].nullCount / SAMPLE_ROWS);
  const sample: number[] = [];
  forEachBit(profiles[column].nulls, (code) => {
    const rows = rowsWith(profiles[column], code);
    for (let at = 0; at < rows.length; at += stride) sample.push(rows[at]);
  });
  return [...profiles.keys()].filter((other) => {
    if (other === column) return false;
    const together = sample.filter((row) =>
      hasBit(profiles[other].nulls, table.columns[other].codes[row]),
    ).length;
    const byChance = (sample.length * profiles[other].nullCount) / table.rowCount;
    return together >= MIN_TOGETHER && together - byChance > MIN_LIFT * (sample.length - byChance);
  });
}

export function countNulls(partners: readonly Lexicon[], row: number): number {
  let count = 0;
  for (const { profile, codes } of partners) if (hasBit(profile.nulls, codes[row])) count++;
  return count;
}
