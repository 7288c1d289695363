import type { Table } from '@emend/table';
import { type Contingency, DependencyMiner } from '@emend/table/dependency-miner';
import { type Counted, evenSample } from './group-samples';
import { keptByColumn } from './kept-by-column';

/** Rows with the same value in `determinant` tend to have the same value in `dependent`. */
export interface Dependency {
  readonly determinant: number;
  readonly dependent: number;
  /** From 0, no more often than any two rows, to 1, always. */
  readonly strength: number;
}

/** Keeps a few rows that agree by luck from making a strong dependency. */
const DOUBTING_ROWS = 10;
const SAMPLE_ROWS = 100_000;

/** The rows that have company in their group, and how many of them another row of it would be expected to agree with. */
export function agreement({ groupCount, sizes, equalPairs }: Contingency) {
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

const sampleOf = keptByColumn((column, profile: Counted) => evenSample(column.codes, profile, SAMPLE_ROWS));

/**
 * The dependencies on which `dependent` has any evidence, strongest first. Strength is agreement within groups,
 * corrected for chance in the manner of Cohen's kappa. Blanks are left out. Its time does not grow with the rows.
 */
function dependenciesOf({ columns }: Table, dependent: number, profiles: readonly Counted[]): Dependency[] {
  const { counts, blanks } = profiles[dependent];
  const miner = new DependencyMiner({ codes: columns[dependent].codes, counts, blanks });
  const byChance = miner.chanceOfAgreeing;
  const candidates = profiles.flatMap((profile, determinant) =>
    determinant === dependent ? [] : { determinant, groups: sampleOf(columns[determinant], profile) },
  );
  const dependencies = miner.mine(candidates, (counted, { determinant }) => {
    const { rows, agreeing } = agreement(counted);
    if (rows === 0) return undefined;
    const lift = byChance < 1 ? (agreeing / rows - byChance) / (1 - byChance) : 0;
    const strength = (Math.max(0, lift) * rows) / (rows + DOUBTING_ROWS);
    return { determinant, dependent, strength };
  });
  return dependencies.sort((a, b) => b.strength - a.strength);
}

export const measureDependencies = (
  table: Table,
  { dependents, profiles }: { dependents: readonly number[]; profiles: readonly Counted[] },
): Dependency[][] => dependents.map((dependent) => dependenciesOf(table, dependent, profiles));
