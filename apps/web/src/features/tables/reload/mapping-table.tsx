import type { Target } from '@emend/core/map-by-name';
import { listed, percent } from '@emend/text/words';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { CellText } from '@/ui/cell/cell-text';
import { Checkbox, SelectField, toggled } from '@/ui/fields';
import { Notice } from '@/ui/states';
import { Table } from '@/ui/table';
import type { Mode } from './modes';

export interface Layout {
  readonly mapping: Target[];
  readonly keyColumnIds: number[];
}

/** Sends a column of the file to `target`. The one that went there becomes a new column. */
function redirect({ mapping, keyColumnIds }: Layout, place: number, target: Target): Layout {
  const next = mapping.map((to, at) =>
    at === place ? target : typeof to === 'number' && to === target ? 'new' : to,
  );
  return { mapping: next, keyColumnIds: keyColumnIds.filter((id) => next.includes(id)) };
}

export function MappingTable(props: {
  file: NonNullable<Output<'previewUpload'>['reading']>;
  columns: Output<'getReloadOptions'>['columns'];
  layout: Layout;
  mode: Mode;
  isLookingForKey: boolean;
  onChange: (layout: Layout) => void;
}) {
  const { file, columns, layout, mode, onChange } = props;
  const { mapping, keyColumnIds } = layout;
  const options = [
    ...columns.map(({ id, title }) => ({ value: id as Target, label: title })),
    { value: 'new' as const, label: 'A new column' },
    { value: 'none' as const, label: 'Leave it out' },
  ];
  const missing = columns.filter(({ id }) => !mapping.includes(id)).map(({ title }) => title);
  return (
    <>
      <Table
        className="table-fixed [&_td]:py-1"
        rows={file.titles.map((title, place) => ({
          title,
          place,
          column: columns.find(({ id }) => id === mapping[place]),
        }))}
        rowKey={({ title }) => title}
        columns={[
          { title: 'In the file', className: 'font-medium', text: ({ title }) => title },
          {
            title: 'First row',
            className: 'truncate text-muted',
            cell: ({ place }) => <CellText value={file.rows[0][place]} />,
          },
          {
            title: 'Goes into',
            className: 'w-80',
            cell: ({ title, place, column }) => (
              <div className="flex items-center gap-2">
                <SelectField
                  hideLabel
                  label={`${title} goes into`}
                  className="w-36 md:w-52"
                  options={options}
                  value={mapping[place]}
                  onChange={(target) => onChange(redirect(layout, place, target))}
                />
                {column && column.header !== file.header[place] && <Badge tone="warn">Renamed</Badge>}
              </div>
            ),
          },
          {
            title: 'Key',
            className: 'w-36',
            cell: ({ title, column }) =>
              column && (
                <div className="flex gap-2">
                  <Checkbox
                    hideLabel
                    label={`${title} is part of the key`}
                    checked={keyColumnIds.includes(column.id)}
                    onChange={(isIn) =>
                      onChange({ mapping, keyColumnIds: toggled(keyColumnIds, column.id, isIn) })
                    }
                  />
                  <span className="text-muted">{percent(column.uniqueShare)} unique</span>
                </div>
              ),
          },
        ]}
      />
      {missing.length > 0 && (
        <Notice tone={mode === 'update' ? 'info' : 'warn'}>
          Nothing goes into {listed(missing)}, which will be empty
          {mode === 'replace' ? '' : ' in new rows. Other rows keep their values'}.
        </Notice>
      )}
      {props.isLookingForKey && (
        <Notice tone="info">Looking for the key under which the rows agree best…</Notice>
      )}
      {keyColumnIds.length === 0 && !props.isLookingForKey && mode !== 'append' && (
        <Notice tone="warn">
          {mode === 'update'
            ? 'An update needs a key.'
            : 'Without a key, a row is known again only if it is the same in every column, but for a row number.'}
        </Notice>
      )}
    </>
  );
}
