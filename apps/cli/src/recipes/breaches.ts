import type { Breach } from '@emend/recipe';

/** The columns that are missing, and every cell at fault. With `inputRows`, rows are as they were before the steps. */
export function breachesOf(breaches: readonly Breach[], inputRows?: Int32Array) {
  return {
    missingColumns: [...new Set(breaches.flatMap(({ missing }) => missing))],
    breaches: breaches.flatMap(({ demand, rows, cellsAt }) =>
      [...rows].flatMap((row) => {
        const place = inputRows?.[row] ?? row;
        return cellsAt(row).map((cell) => ({ row: place < 0 ? null : place, ...cell, demand }));
      }),
    ),
  };
}
