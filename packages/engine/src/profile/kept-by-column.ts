import type { Column } from '@emend/table';

/**
 * What every other column's search wants of a column, worked out once on each thread, and kept while the column lives.
 * Where the answer depends on more than the column, `variantOf` says on what.
 */
export function keptByColumn<Value, Given = void>(
  work: (column: Column, given: Given) => Value,
  variantOf?: (given: Given) => unknown,
): (column: Column, given: Given) => Value {
  const kept = new WeakMap<Column, { variant: unknown; value: Value }>();
  return (column, given) => {
    const variant = variantOf?.(given);
    const known = kept.get(column);
    if (known && known.variant === variant) return known.value;
    const value = work(column, given);
    kept.set(column, { variant, value });
    return value;
  };
}
