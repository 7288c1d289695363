import { type Table, textsOf } from '@emend/table';
import { bitsWhere } from '@emend/table/bit-set';
import { linkReferences } from '../../../profile/references';
import type { Marks, StrategyInput } from './strategy';

const MIN_KNOWN_SHARE = 0.2;

/**
 * KATARA (Chu et al., SIGMOD 2015) as Raha uses it: in a column of a reference's subjects, mark the values that it
 * does not list; in a column of its objects, those that it contradicts. Departure: the caller brings the
 * references, and none is built in.
 */
export function knowledgeBase(table: Table, { column, profiles, references }: StrategyInput): Marks[] {
  if (references.length === 0) return [];
  const { codes } = table.columns[column];
  const values = textsOf(table.columns[column]);
  const unlisted = references.flatMap(({ name, pairs }): Marks[] => {
    const subjects = new Set(pairs.map(([subject]) => subject));
    const known = profiles[column].counts.reduce(
      (sum, count, code) => (subjects.has(values.at(code)) ? sum + count : sum),
      0,
    );
    if (known <= MIN_KNOWN_SHARE * table.rowCount) return [];
    const bits = bitsWhere(values.length, (code) => !subjects.has(values.at(code)));
    return [{ sign: { kind: 'unlisted', reference: name }, per: 'code', bits }];
  });
  const contradicted = linkReferences(table, column, references).map(
    ({ name, objectsAt }): Marks => ({
      sign: { kind: 'contradicted', reference: name },
      per: 'row',
      bits: bitsWhere(table.rowCount, (row) => objectsAt(row)?.includes(values.at(codes[row])) === false),
    }),
  );
  return [...unlisted, ...contradicted];
}
