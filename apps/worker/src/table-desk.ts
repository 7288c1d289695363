import type { Services } from '@emend/core';
import type { MethodName } from '@emend/core/methods';
import { type LearningTable, readImportedColumn } from '@emend/core/worker';
import type { Briefing } from './briefing';
import { blankColumn, type ColumnGroup, headerFor } from './column-groups';
import { type DeskRequest, scopeOf } from './desk';

/** How a method sees a stored table, as plain data. */
export interface TableView extends Pick<DeskRequest, 'scope' | 'departed'>, Pick<ColumnGroup, 'mayRead'> {}

export function viewFor(
  { table, method, seed }: LearningTable,
  departed: readonly number[],
  { key, mayRead }: ColumnGroup,
  briefing: Briefing,
): TableView {
  const tableKey = `${table.id}/${table.layout?.version ?? table.loadedAt}/${key}`;
  return {
    scope: scopeOf(tableKey, { method: method as MethodName, seed, departed }, briefing),
    departed,
    mayRead,
  };
}

/** A column that the view may not read is never fetched. */
export const requestFor = (
  services: Services,
  { table, present }: Pick<LearningTable, 'table' | 'present'>,
  view: TableView,
): DeskRequest => ({
  scope: view.scope,
  departed: view.departed,
  method: table.method as MethodName,
  seed: table.seed,
  header: headerFor(
    view,
    table.columns.map(({ header }) => header),
  ),
  present,
  readColumn: (position) =>
    view.mayRead[position]
      ? readImportedColumn(services, table, table.columns[position].id)
      : blankColumn(table.rowIdCount),
});
