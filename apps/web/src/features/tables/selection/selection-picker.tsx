'use client';

import type { Selection } from '@emend/core';
import { isFiltered } from '@emend/core/view';
import { Button } from '@/ui/button';
import { SelectField } from '@/ui/fields';
import { type ColumnChoice, ColumnsField } from './column-fields';
import { FilterEditor } from './filter-editor';
import { ViewChips } from './view-chips';

export interface TableChoice {
  readonly id: string;
  readonly name: string;
  readonly columns: readonly ColumnChoice[];
}

export const wholeTable = ({ id, columns }: TableChoice): Selection => ({
  tableId: id,
  columnIds: columns.map((column) => column.id),
  filter: [],
});

/** Picks cells: a table, some of its columns, and the rows that meet a filter. */
export function SelectionPicker(props: {
  tables: readonly TableChoice[];
  value: Selection;
  onChange: (selection: Selection) => void;
}) {
  const { tables, value, onChange } = props;
  const tableWith = (tableId: string) => tables.find(({ id }) => id === tableId) ?? tables[0];
  const table = tableWith(value.tableId);
  const hasAll = table.columns.every(({ id }) => value.columnIds.includes(id));
  return (
    <div className="flex flex-col gap-4">
      {tables.length > 1 && (
        <SelectField
          label="Table"
          options={tables.map(({ id, name }) => ({ value: id, label: name }))}
          value={table.id}
          onChange={(tableId) => onChange(wholeTable(tableWith(tableId)))}
        />
      )}
      <div className="relative">
        <Button
          small
          look="quiet"
          className="absolute -top-0.5 right-0 h-6! min-h-0!"
          onClick={() => onChange({ ...value, columnIds: hasAll ? [] : wholeTable(table).columnIds })}
        >
          {hasAll ? 'Select none' : 'Select all'}
        </Button>
        <ColumnsField
          label="Columns"
          columns={table.columns}
          value={value.columnIds}
          onChange={(columnIds) => onChange({ ...value, columnIds })}
        />
      </div>
      <fieldset className="min-w-0">
        <legend className="mb-1 font-medium">Rows</legend>
        {value.view && (
          <div className="mb-2">
            <ViewChips
              view={value.view}
              columns={table.columns}
              onChange={(view) => onChange({ ...value, view: isFiltered(view) ? view : undefined })}
            />
          </div>
        )}
        <FilterEditor
          isNarrowed={value.view !== undefined}
          columns={table.columns}
          value={value.filter}
          onChange={(filter) => onChange({ ...value, filter })}
        />
      </fieldset>
    </div>
  );
}
