import type { Table } from '@emend/table';
import { emptyBits, forEachBit, hasBit, setBit } from '@emend/table/bit-set';
import type { ColumnProfile } from '../../../profile/column-profile';
import type { Dependency } from '../../../profile/dependencies';
import { forEachGroup, tallyWithoutBlanks } from '../../../profile/groups';
import type { Marks, StrategyInput } from './strategy';

/** In a weaker dependency, being in a group's minority is normal. */
const MIN_STRENGTH_TO_OUTVOTE = 0.2;

const SEVERAL = -1;

/** The rows whose key occurs with several values, blanks aside. It goes in row order, which the memory cache likes. */
function conflicts(keys: Uint32Array, ofKeys: ColumnProfile, codes: Uint32Array, { blanks }: ColumnProfile) {
  // For each key, one more than the only code that it has occurred with.
  const met = new Int32Array(ofKeys.counts.length);
  for (let row = 0; row < keys.length; row++) {
    const known = met[keys[row]];
    if (known === SEVERAL || known === codes[row] + 1 || hasBit(blanks, codes[row])) continue;
    met[keys[row]] = known === 0 ? codes[row] + 1 : SEVERAL;
  }
  forEachBit(ofKeys.blanks, (key) => {
    met[key] = 0;
  });
  const bits = emptyBits(keys.length);
  for (let row = 0; row < keys.length; row++) bits[row >>> 5] |= (met[keys[row]] >>> 31) << row;
  return bits;
}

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
    const [keys, values] = [profiles[determinant], profiles[dependent]];
    const conflicting = conflicts(table.columns[determinant].codes, keys, codes, values);
    const marks: Marks[] = [{ sign: { kind: 'conflict', ...dependency }, per: 'row', bits: conflicting }];
    if (dependent !== column || strength < MIN_STRENGTH_TO_OUTVOTE) return marks;
    const tally = tallyWithoutBlanks(codes, values);
    const outvoted = emptyBits(table.rowCount);
    forEachGroup(keys, (rows) => {
      const { counts, commonest, total } = tally.count(rows);
      for (let index = 0; index < rows.length && total > 0; index++)
        if (counts[codes[rows[index]]] < counts[commonest]) setBit(outvoted, rows[index]);
    });
    return [...marks, { sign: { kind: 'outvoted', ...dependency }, per: 'row', bits: outvoted }];
  };
  return [...determinants, ...dependents].flatMap(violations);
}
