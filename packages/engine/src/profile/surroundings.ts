import type { ColumnProfile } from './column-profile';
import type { Dependency } from './dependencies';

/** What a column depends on, and what depends on it, strongest first. Their number does not grow with the table's width. */
export interface Neighbours {
  readonly column: number;
  readonly determinants: readonly Dependency[];
  readonly dependents: readonly Dependency[];
}

/** What a task on one column needs to know of the table. */
export interface Surroundings extends Neighbours {
  /** By position: the column's own, and those of the columns in its dependencies. */
  readonly profiles: Readonly<Record<number, ColumnProfile>>;
}

export const MAX_DEPENDENCIES = 12;

/** `dependencies` are by dependent column, strongest first. */
export function neighboursOf(dependencies: readonly (readonly Dependency[])[]): Neighbours[] {
  const kept = dependencies.map((all) => all.slice(0, MAX_DEPENDENCIES));
  const strongestFirst = kept.flat().sort((a, b) => b.strength - a.strength);
  return kept.map((determinants, column) => ({
    column,
    determinants,
    dependents: strongestFirst.filter(({ determinant }) => determinant === column).slice(0, MAX_DEPENDENCIES),
  }));
}

export const columnsAmong = ({ column, determinants, dependents }: Neighbours): number[] => [
  ...new Set([
    column,
    ...determinants.map((each) => each.determinant),
    ...dependents.map((each) => each.dependent),
  ]),
];
