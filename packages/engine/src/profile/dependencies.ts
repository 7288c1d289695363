import type { Table } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { type Contingency, DependencyMiner } from '@emend/table/dependency-miner';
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

/** The rows that have company in their group, and how many of them another row of it would be expected to agree with. */
function agreement({ groupCount, sizes, equalPairs }: Contingency) {
  let rows = 0;
  let agreeing = 0;
  for (let group = 0; group < groupCount; group++) {
    const size = sizes[group];
    if (size < 2) continue;
    rows += size;
    agreeing += size * (equalPairs[group] / (size * (size - 1)));
  }
  return { rows, agreeing };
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
  const { codes } = table.columns[dependent];
  const miner = new DependencyMiner({ codes, codeCount: own.counts.length, blanks: own.blanks });
  const byChance = chanceOfAgreeing(own);
  const candidates = profiles.filter((profile) => profile !== own);
  const dependencies = miner.mine(candidates, (counts, profile) => {
    const { rows, agreeing } = agreement(counts);
    if (rows === 0) return undefined;
    const lift = byChance < 1 ? (agreeing / rows - byChance) / (1 - byChance) : 0;
    const strength = (Math.max(0, lift) * rows) / (rows + DOUBTING_ROWS);
    return { determinant: profiles.indexOf(profile), dependent, strength };
  });
  return dependencies.sort((a, b) => b.strength - a.strength);
}
