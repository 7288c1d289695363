import { type FileMetaData, type KeyValue, parquetSchema } from 'hyparquet';
import { ARROW_KEY, arrowSchemaFor, type KeptColumn } from './arrow-schema';

interface PandasColumn {
  name: string | null;
  field_name: string;
}

/**
 * A file's metadata describes its columns, and readers trust it over the schema. So it is kept whole only with all
 * of them. Otherwise Arrow's and pandas' are cut down to match, and any other is left out.
 */
export function keptMetadata(
  metadata: FileMetaData,
  columns: readonly KeptColumn[],
  mayKeepRest: boolean,
): KeyValue[] | undefined {
  const fields = parquetSchema(metadata).children;
  const isSame = ({ name, was }: KeptColumn, place: number) =>
    name === was && was === fields[place].element.name;
  if (mayKeepRest && columns.length === fields.length && columns.every(isSame))
    return metadata.key_value_metadata;
  const pandas = pandasFor(metadata, columns);
  return [
    { key: 'pandas', value: pandas },
    { key: ARROW_KEY, value: arrowSchemaFor(metadata, columns, pandas) },
  ].filter(({ value }) => value !== undefined);
}

/** Pandas takes the type of a column that is not listed from Arrow. */
function pandasFor({ key_value_metadata }: FileMetaData, kept: readonly KeptColumn[]): string | undefined {
  const text = key_value_metadata?.find(({ key }) => key === 'pandas')?.value;
  if (!text) return undefined;
  const isKept = (field: string) => kept.some(({ name, was }) => name === field && was === field);
  try {
    const { index_columns, column_indexes, columns, pandas_version } = JSON.parse(text);
    return JSON.stringify({
      // An index that only counts the rows is an object, and has no column.
      index_columns: index_columns.filter((index: unknown) => typeof index !== 'string' || isKept(index)),
      column_indexes,
      columns: columns.filter(({ name, field_name }: PandasColumn) => isKept(field_name ?? name)),
      pandas_version,
    });
  } catch {
    // It is not what pandas writes, so nothing reads it.
    return undefined;
  }
}
