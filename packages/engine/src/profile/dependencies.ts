import type { Table } from '@emend/table';
import type { ColumnProfile } from './column-profile';
import { forEachGroup, type Tally, tallyWithoutBlanks } from './groups';

/** Rows with the same value in `determinant` tend to have the same value in `dependent`. */
export interface Dependency {
  readonly determinant: number;
  readonly dependent: number;
  /** From 0, no more often than any two rows, to 1, always. */
  readonly strength: number;
}

/** Keeps a few rows that agree by luck from making a strong dependency. */
const DOUBTING_ROWS = 10;

/** The chance that another of the counted rows has a row's value. */
function agreement({ seen, counts, total }: Tally): number {
  let pairs = 0;
  for (const code of seen) pairs += counts[code] * (counts[code] - 1);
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
  const tally = tallyWithoutBlanks(table.columns[dependent].codes, profiles[dependent]);
  const byChance = agreement(tally.count(profiles[dependent].rows));
  const dependencies = profiles.flatMap((profile, determinant) => {
    if (determinant === dependent) return [];
    let [rows, agreeing] = [0, 0];
    forEachGroup(profile, (group) => {
      if (tally.count(group).total < 2) return;
      rows += tally.total;
      agreeing += tally.total * agreement(tally);
    });
    if (rows === 0) return [];
    const lift = byChance < 1 ? (agreeing / rows - byChance) / (1 - byChance) : 0;
    return [{ determinant, dependent, strength: (Math.max(0, lift) * rows) / (rows + DOUBTING_ROWS) }];
  });
  return dependencies.sort((a, b) => b.strength - a.strength);
}
