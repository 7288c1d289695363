import type { Table } from '@emend/table';
import { type Determinant, findDeterminants } from './context/determinants';
import { type Embedding, findEmbeddings } from './context/embeddings';
import { type Equation, findEquation } from './context/equations';
import { findNullPartners } from './context/null-partners';
import type { ValueProfile } from './values/value-profile';

/** How a column is tied to the others. */
export interface Relations {
  readonly determinants: readonly Determinant[];
  readonly embeddings: readonly Embedding[];
  readonly equation: Equation | undefined;
  readonly nullPartners: readonly number[];
}

export const findRelations = (
  table: Table,
  input: { column: number; profiles: readonly ValueProfile[] },
): Relations => ({
  determinants: findDeterminants(table, input),
  embeddings: findEmbeddings(table, input.column),
  equation: findEquation(table, input.column),
  nullPartners: findNullPartners(table, input.column, input.profiles),
});

/** All that labels cannot change, as plain data in shared memory. Each list is by column. */
export interface Survey {
  /** Tells one cleaner's survey from another's, since a thread gets a new copy with every task. */
  readonly id: number;
  readonly profiles: readonly ValueProfile[];
  readonly relations: readonly Relations[];
  /** A bit for each row that is wrong, when that is given. */
  readonly knownErrors?: readonly Uint32Array[];
}
