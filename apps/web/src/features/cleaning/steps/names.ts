import type { ColumnChoice } from '@/features/tables/selection/column-fields';

/** A name for a new column: this one, or else the first of "this 2", "this 3"… that no column has. */
export function freeName(wanted: string, columns: readonly Pick<ColumnChoice, 'title'>[]): string {
  const taken = new Set(columns.map(({ title }) => title));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}
