import { describeFilter, type RowFilter, rowFilterSchema } from '@emend/table/row-filter';
import { counted, listed } from '@emend/text/words';
import { z } from 'zod';
import { columnOf, type TableHead } from '../../platform/table/head';
import { describeFacet, type View, WHOLE_TABLE } from '../../platform/table/view';
import { field } from '../../platform/use-case';

/** Cells: some columns of a table, in the rows that pass a filter. The filter names columns by id too. */
export interface Selection {
  readonly tableId: string;
  readonly columnIds: number[];
  readonly filter: RowFilter;
  /** Only a job's have one. Its rows must pass this too. */
  readonly view?: View;
}

export const selectionSchema = z.object({
  tableId: field.id,
  columnIds: z
    .array(field.index)
    .min(1, 'Choose at least one column.')
    .transform((ids) => [...new Set(ids)].sort((a, b) => a - b)),
  filter: rowFilterSchema.readonly().default([]),
});

/** The columns that choose its rows. */
export const filterColumnsOf = ({ filter, view }: Pick<Selection, 'filter' | 'view'>): number[] => [
  ...filter.map(({ column }) => column),
  ...(view?.facets ?? []).flatMap((facet) => (facet.kind === 'rule' ? [] : (facet.columnId ?? []))),
];

/** Refuses a selection that names a column which is not in the table, or is hidden from the person asking. */
export function checkSelection({ columnIds, filter }: Selection, table: TableHead): void {
  for (const id of [...columnIds, ...filter.map(({ column }) => column)]) columnOf(table, id);
}

/** "City and Zip of Branches, where Region is “North”". What is hidden from the viewer is only counted. */
export function describeSelection(
  { columnIds, filter, view = WHOLE_TABLE }: Selection,
  table: TableHead,
): string {
  const titles = new Map(table.columns.map(({ id, title }) => [id, title]));
  const removedIds = table.removedColumns.flatMap(({ id }) => (columnIds.includes(id) ? id : []));
  const named = table.columns
    .filter(
      ({ id, heirOf }) => columnIds.includes(id) || heirOf.some((parent) => removedIds.includes(parent)),
    )
    .map(({ title }) => title);
  const unnamedCount = columnIds.filter((id) => !titles.has(id) && !removedIds.includes(id)).length;
  const isWhole = named.length === titles.size && named.length > 1;
  const columns = isWhole
    ? 'All columns'
    : listed([...named, ...(unnamedCount > 0 ? [counted(unnamedCount, 'hidden column')] : [])]) ||
      'Removed columns';
  const shown = filter.filter(({ column }) => titles.has(column));
  const facets = view.facets.filter(
    (facet) => facet.kind === 'rule' || facet.columnId === undefined || titles.has(facet.columnId),
  );
  const column = (id: number) => columnOf(table, id).title;
  const conditions = [
    describeFilter(shown, column),
    ...facets.map((facet) => describeFacet(facet, { column })),
    // What was searched for may be a hidden column's value.
    view.search && `a cell contains ${table.hiddenColumns.length > 0 ? 'a chosen text' : `“${view.search}”`}`,
    (shown.length < filter.length || facets.length < view.facets.length) &&
      'a condition on a hidden column holds',
  ].filter(Boolean);
  return `${columns} of ${table.name}${conditions.length > 0 ? `, where ${conditions.join(' and ')}` : ''}`;
}
