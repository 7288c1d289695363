/** Lengths are in UTF-16 units. */
export const LIMITS = {
  bytes: 500 * 2 ** 20,
  rows: 2_000_000,
  columns: 500,
  cellLength: 100_000,
  rowLength: 1_000_000,
  setAsideRows: 10_000,
  headerLine: 1_000,
} as const;
