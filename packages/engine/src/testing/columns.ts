import { tableFromRows } from '@emend/table';
import fc from 'fast-check';
import { profileColumn } from '../profile/column-profile';
import { measureDependencies } from '../profile/dependencies';

export const SEEDED = { seed: 7, numRuns: 60 };

/** Rows of three cells with few distinct values, so that groups, ties and blanks are common. */
export const smallRows = fc.array(
  fc.array(fc.constantFrom('', ' ', 'a', 'b', 'Ab', '7', '12', '900', 'é😀'), { minLength: 3, maxLength: 3 }),
  { minLength: 1, maxLength: 40, size: 'max' },
);

export function profiled(rows) {
  const table = tableFromRows(
    rows[0].map((_, column) => `C${column}`),
    rows,
  );
  const profiles = table.columns.map((_, column) => profileColumn(table, { column }));
  const dependencies = measureDependencies(table, { dependents: [...profiles.keys()], profiles });
  return { table, profiles, dependencies };
}
