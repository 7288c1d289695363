import { columnTitle, isBlank, rowsWith, type Table, valueAt } from '@emend/table';
import { hasBit } from '@emend/table/bit-set';
import { groupSays, quote } from '@emend/text';
import { dependencyFactor, referenceFactor } from '../../findings/factors';
import { memoise } from '../../memoise';
import type { ColumnProfile } from '../../profile/column-profile';
import type { Dependency } from '../../profile/dependencies';
import type { ReferenceLink } from '../../profile/references';
import { type Corrector, NONE, topSuggestions } from './corrector';
import type { TrustedCells } from './trusted-cells';

/** A group's values are ranked once. One more than is suggested, as a blind row's own vote may drop out. */
const RANKED_VALUES = 4;

/**
 * Baran's vicinity-based model (Mahdavi and Abedjan, PVLDB 13(11), 2020): the values that this column has in other
 * rows with the same value in `determinant`. Departure: a group is counted when a flagged cell first needs it.
 */
export function vicinityCorrector(
  table: Table,
  { determinant, dependent, strength }: Dependency,
  profile: ColumnProfile,
  trusted: TrustedCells,
): Corrector {
  const keys = table.columns[determinant].codes;
  const title = columnTitle(table.header, determinant);
  const groupOf = memoise((key: number) => {
    const { counts, total } = trusted.tally.count(rowsWith(profile, key));
    const ranked = trusted.tally
      .top(RANKED_VALUES)
      .map((code) => [trusted.textOf(code), counts[code]] as const);
    return { ranked, total, suggestions: topSuggestions(ranked, total) };
  });
  return {
    kind: 'vicinity',
    prior: strength,
    factor: dependencyFactor(table, [determinant], dependent),
    groupColumns: [determinant],
    suggest(row, blind) {
      if (hasBit(profile.blanks, keys[row]) || profile.counts[keys[row]] < 2) return NONE;
      const { ranked, total, suggestions } = groupOf(keys[row]);
      if (!blind) return suggestions;
      const own = trusted.textOf(trusted.codes[row]);
      const others = ranked.map(([value, count]) => [value, count - Number(value === own)] as const);
      return topSuggestions(
        others.filter(([, count]) => count > 0),
        total - 1,
      );
    },
    explain(row, { value, count }) {
      const action = isBlank(valueAt(table.columns[dependent], row)) ? 'Fill in from' : 'Match other';
      const size = profile.counts[keys[row]];
      const key = [[title, valueAt(table.columns[determinant], row)] as const];
      return {
        reason:
          2 * count > size
            ? groupSays(count, size, key, value)
            : `Leaving out flagged cells, ${groupSays(count, groupOf(keys[row]).total, key, value)}`,
        pattern: `${action} rows with the same ${title}`,
        broadPattern: `${action} rows that have a value in common`,
      };
    },
  };
}

/** Not in Baran: a reference that describes two columns says what goes with a value, as a group of rows would. */
export function referenceCorrector(
  table: Table,
  { name, subjectColumn, objectsAt }: ReferenceLink,
): Corrector {
  const title = columnTitle(table.header, subjectColumn);
  const pattern = `Look up by ${title} in ${name}`;
  return {
    kind: 'vicinity',
    prior: 0.9,
    factor: referenceFactor(name),
    suggest(row) {
      const objects = objectsAt(row) ?? [];
      return topSuggestions(
        objects.map((object) => [object, 1]),
        objects.length,
      );
    },
    explain: (_, { value }) => ({
      reason: `${name} gives ${quote(value)} for this ${title}`,
      pattern,
      broadPattern: pattern,
    }),
  };
}
