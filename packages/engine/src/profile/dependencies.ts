import type { Table } from '@emend/table';
import { hasBit } from '../bit-set';
import type { ColumnProfile } from './column-profile';

/** Rows with the same value in `determinant` tend to have the same value in `dependent`. */
export interface Dependency {
  readonly determinant: number;
  readonly dependent: number;
  /** From 0, no more often than any two rows, to 1, always. */
  readonly strength: number;
}

/** Keeps a few rows that agree by luck from making a strong dependency. */
const DOUBTING_ROWS = 10;
const BLANK = 0;

/**
 * Over the groups that share a value in `determinant`: the rows that have company, and how many of them another row of
 * their group would be expected to agree with. Blank `codes` are `BLANK`, and `counts` is zeroed room to work in.
 */
function agreement(determinant: ColumnProfile, codes: Uint32Array, counts: Uint32Array) {
  const { rows, starts, counts: sizes, blanks } = determinant;
  let compared = 0;
  let agreeing = 0;
  for (let key = 0; key < sizes.length; key++) {
    if (sizes[key] < 2 || hasBit(blanks, key)) continue;
    const end = starts[key] + sizes[key];
    let pairs = 0;
    for (let at = starts[key]; at < end; at++) pairs += 2 * counts[codes[rows[at]]]++;
    const total = sizes[key] - counts[BLANK];
    pairs -= counts[BLANK] * (counts[BLANK] - 1);
    for (let at = starts[key]; at < end; at++) counts[codes[rows[at]]] = 0;
    if (total < 2) continue;
    compared += total;
    agreeing += total * (pairs / (total * (total - 1)));
  }
  return { rows: compared, agreeing };
}

/** That two rows which are not blank have the same value. */
function chanceOfAgreeing({ counts, blanks }: ColumnProfile): number {
  let [total, pairs] = [0, 0];
  for (let code = 0; code < counts.length; code++) {
    if (hasBit(blanks, code)) continue;
    total += counts[code];
    pairs += counts[code] * (counts[code] - 1);
  }
  return pairs / (total * (total - 1));
}

/**
 * The dependencies on which `dependent` has any evidence, strongest first. Strength is agreement within groups,
 * corrected for chance in the manner of Cohen's kappa. Blanks are left out. O(rows × columns).
 */
export function measureDependencies(
  table: Table,
  { dependent, profiles }: { dependent: number; profiles: readonly ColumnProfile[] },
): Dependency[] {
  const own = profiles[dependent];
  const codes = table.columns[dependent].codes.map((code) => (hasBit(own.blanks, code) ? BLANK : code + 1));
  const counts = new Uint32Array(own.counts.length + 1);
  const byChance = chanceOfAgreeing(own);
  const dependencies = profiles.flatMap((profile, determinant) => {
    if (determinant === dependent) return [];
    const { rows, agreeing } = agreement(profile, codes, counts);
    if (rows === 0) return [];
    const lift = byChance < 1 ? (agreeing / rows - byChance) / (1 - byChance) : 0;
    return [{ determinant, dependent, strength: (Math.max(0, lift) * rows) / (rows + DOUBTING_ROWS) }];
  });
  return dependencies.sort((a, b) => b.strength - a.strength);
}
