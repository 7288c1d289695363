import type { Table } from '@emend/table';
import { emptyBits, setBit } from '@emend/table/bit-set';
import type { Dependency } from '../../../profile/dependencies';
import { forEachGroup, tallyWithoutBlanks } from '../../../profile/groups';
import type { Marks, StrategyInput } from './strategy';

/** In a weaker dependency, being in a group's minority is normal. */
const MIN_STRENGTH_TO_OUTVOTE = 0.2;

/**
 * Raha's rule violations (Mahdavi et al., SIGMOD 2019): for A → B, mark both cells of each row whose A occurs with
 * several Bs. Departures: a column takes part in its strongest dependencies only, and a second strategy marks
 * just the Bs that another value outnumbers in their group. O(rows) for each dependency.
 */
export function ruleViolations(
  table: Table,
  { column, profiles, determinants, dependents }: StrategyInput,
): Marks[] {
  const violations = (dependency: Dependency): Marks[] => {
    const { determinant, dependent, strength } = dependency;
    const { codes } = table.columns[dependent];
    const tally = tallyWithoutBlanks(codes, profiles[dependent]);
    const [conflicting, outvoted] = [emptyBits(table.rowCount), emptyBits(table.rowCount)];
    forEachGroup(profiles[determinant], (rows) => {
      const { seen, counts, commonest, total } = tally.count(rows);
      if (total === 0) return;
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        if (seen.length > 1) setBit(conflicting, row);
        if (counts[codes[row]] < counts[commonest]) setBit(outvoted, row);
      }
    });
    const marks: Marks[] = [{ sign: { kind: 'conflict', ...dependency }, per: 'row', bits: conflicting }];
    if (dependent === column && strength >= MIN_STRENGTH_TO_OUTVOTE) {
      marks.push({ sign: { kind: 'outvoted', ...dependency }, per: 'row', bits: outvoted });
    }
    return marks;
  };
  return [...determinants, ...dependents].flatMap(violations);
}
