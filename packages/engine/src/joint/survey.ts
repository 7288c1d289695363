import type { Factor, Table } from '@emend/table';
import { sharedWords } from '@emend/table/shared-memory';
import type { ColumnSettings } from '@emend/values';
import type { CheckedRule } from '../profile/checked-rule';
import type { Reference } from '../profile/references';
import { type Determinant, withGroups } from './context/determinants';
import { type Embedding, findEmbeddings } from './context/embeddings';
import { type Equation, findEquation } from './context/equations';
import { type BlankReason, findBlankReason } from './context/expected-blanks';
import { findDeterminants } from './context/find-determinants';
import { findNullPartners } from './context/null-partners';
import type { ValueProfile } from './values/value-profile';

/** How a column is tied to the others. */
export interface Relations {
  readonly determinants: readonly Determinant[];
  readonly embeddings: readonly Embedding[];
  readonly equation: Equation | undefined;
  readonly nullPartners: readonly number[];
  readonly blankReason: BlankReason | undefined;
}

export const findRelations = (
  table: Table,
  input: { column: number; profiles: readonly ValueProfile[] },
): Relations => ({
  determinants: findDeterminants(table, input).map((found) => withGroups(table, input, found)),
  embeddings: findEmbeddings(table, input.column),
  equation: findEquation(table, input.column),
  nullPartners: findNullPartners(table, input.column, input.profiles),
  blankReason: findBlankReason(table, input.column, input.profiles),
});

/** All that labels cannot change, as plain data in shared memory. Each list is by column. */
export interface Survey {
  /** Tells one cleaner's survey from another's, since a thread gets a new copy with every task. */
  readonly id: number;
  readonly profiles: readonly ValueProfile[];
  readonly relations: readonly Relations[];
  readonly columns?: readonly (ColumnSettings | undefined)[];
  readonly references?: readonly Reference[];
  /** By row: see `findShifts`. */
  readonly shifts: Uint32Array;
  /** The dataset's rules, and for each row of a column with any, the first that its cell breaks, counting from 1. */
  readonly rules?: readonly Factor[];
  readonly broken?: readonly (Uint32Array | undefined)[];
  /** A bit for each row that is wrong, when that is given. */
  readonly knownErrors?: readonly Uint32Array[];
}

export function brokenRules({ columns, rowCount }: Table, rules: readonly CheckedRule[]): Survey['broken'] {
  return columns.map((_, column) => {
    if (rules.every(({ broken }) => !broken[column]?.length)) return undefined;
    const first = sharedWords(rowCount);
    rules.forEach(({ broken }, at) => {
      for (const row of broken[column] ?? []) first[row] ||= at + 1;
    });
    return first;
  });
}
