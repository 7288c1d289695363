import type { Column } from '@emend/table';

/**
 * Something about a column that is worked out once on each thread, and kept while the column lives.
 * Where the answer depends on more than the column, `variantOf` says on what.
 */
export function keptByColumn<Value, Given = void>(
  work: (column: Column, given: Given) => Value,
  variantOf?: (given: Given) => unknown,
) {
  const kept = new WeakMap<Column, { variant: unknown; value: Value }>();
  const get = (column: Column, given: Given): Value => {
    const variant = variantOf?.(given);
    const known = kept.get(column);
    if (known && known.variant === variant) return known.value;
    const value = work(column, given);
    kept.set(column, { variant, value });
    return value;
  };
  return Object.assign(get, { forget: (column: Column) => kept.delete(column) });
}
