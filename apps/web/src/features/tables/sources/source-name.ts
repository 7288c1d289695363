import type { Source, TableName } from '@emend/connectors/schema';

export function sourceName(source: Source): string {
  if ('query' in source) return 'a query';
  return 'file' in source ? source.file : [source.schema, source.table].filter(Boolean).join('.');
}

/** From `name` or `schema.name`, as typed. */
export function tableNamed(name: string): TableName {
  const [, schema, table] = /^([^.]+)\.(.+)$/.exec(name) ?? [];
  return table ? { schema, table } : { table: name };
}
