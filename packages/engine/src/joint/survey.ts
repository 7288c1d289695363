import type { Factor, Table } from '@emend/table';
import type { ColumnSettings } from '@emend/values';
import { linkReferences, type Reference } from '../profile/references';
import type { ShiftedCell } from './claims/shifts';
import type { ColumnCounts } from './context/column-counts';
import type { Dependent } from './context/consequences';
import { type Embedding, findEmbeddings } from './context/embeddings';
import { type Equation, findEquation } from './context/equations';
import { type BlankReason, findBlankReason } from './context/expected-blanks';
import { type FoundDeterminant, findDeterminants } from './context/find-determinants';
import { findNullPartners } from './context/null-partners';
import type { Profiles } from './values/value-profile';

/** What a search from one column finds. */
export interface Relations {
  readonly determinants: readonly FoundDeterminant[];
  readonly embeddings: readonly Embedding[];
  readonly equation: Equation | undefined;
  readonly nullPartners: readonly number[];
  readonly blankReason: BlankReason | undefined;
  /** The columns by which a reference table gives this one. */
  readonly subjects: readonly number[];
}

export const findRelations = (
  table: Table,
  {
    columns,
    profiles,
    references = [],
  }: { columns: readonly number[]; profiles: readonly ColumnCounts[]; references?: readonly Reference[] },
): Relations[] =>
  columns.map((column) => ({
    determinants: findDeterminants(table, { column, profiles }),
    embeddings: findEmbeddings(table, column),
    equation: findEquation(table, column),
    nullPartners: findNullPartners(table, column, profiles),
    blankReason: findBlankReason(table, column, profiles),
    subjects: linkReferences(table, column, references).map(({ subjectColumn }) => subjectColumn),
  }));

/** How a column is tied to the others, as plain data. */
export interface Ties extends Relations {
  readonly dependents: readonly Dependent[];
  /** By row. */
  readonly shifted: ReadonlyMap<number, ShiftedCell>;
}

/** The columns whose cells it takes to judge one, in order. */
export function columnsRead(column: number, ties: Ties): number[] {
  const others = [
    ties.determinants.flatMap(({ columns }) => columns),
    ties.dependents.map((dependent) => dependent.column),
    ties.embeddings.map(({ other }) => other),
    ties.equation?.columns ?? [],
    ties.nullPartners,
    ties.blankReason?.column ?? [],
    ties.subjects,
  ];
  return [...new Set([column, ...others.flat()])].sort((a, b) => a - b);
}

/** All that labels cannot change about one column. Its size does not grow with the table's width. */
export interface ColumnSurvey {
  /** Tells it from others, since a thread gets a new copy with every task. */
  readonly id: number;
  readonly column: number;
  readonly ties: Ties;
  /** Of the `columnsRead`. */
  readonly profiles: Profiles;
  readonly settings: ColumnSettings | undefined;
  readonly references: readonly Reference[] | undefined;
  /** The dataset's rules, and for each row the first that its cell breaks, counting from 1. */
  readonly broken: { readonly rules: readonly Factor[]; readonly firsts: Uint32Array } | undefined;
  /** A bit for each row that is wrong, when that is given. */
  readonly knownErrors: Uint32Array | undefined;
}

export type Survey = readonly ColumnSurvey[];
