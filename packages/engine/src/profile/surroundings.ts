import type { ColumnProfile } from './column-profile';
import type { Dependency } from './dependencies';

/** What a task on one column needs to know of the table. Its size does not grow with the table's width. */
export interface Surroundings {
  readonly column: number;
  /** What the column depends on, and what depends on it, strongest first. */
  readonly determinants: readonly Dependency[];
  readonly dependents: readonly Dependency[];
  /** By position: the column's own, and those of the columns in its dependencies. */
  readonly profiles: Readonly<Record<number, ColumnProfile>>;
}

const MAX_DEPENDENCIES = 12;

/** `dependencies` are by dependent column, strongest first. */
export function surroundingsOf(
  profiles: readonly ColumnProfile[],
  dependencies: readonly (readonly Dependency[])[],
): Surroundings[] {
  const kept = dependencies.map((all) => all.slice(0, MAX_DEPENDENCIES));
  const strongestFirst = kept.flat().sort((a, b) => b.strength - a.strength);
  return kept.map((determinants, column) => {
    const dependents = strongestFirst
      .filter(({ determinant }) => determinant === column)
      .slice(0, MAX_DEPENDENCIES);
    const near = [
      column,
      ...determinants.map((each) => each.determinant),
      ...dependents.map((each) => each.dependent),
    ];
    return {
      column,
      determinants,
      dependents,
      profiles: Object.fromEntries(near.map((index) => [index, profiles[index]])),
    };
  });
}
