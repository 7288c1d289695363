/** Lengths are in UTF-16 units. */
export const LIMITS = {
  bytes: 4 * 2 ** 30,
  rows: 10_000_000,
  columns: 500,
  /** Short rows are filled, so a small file can make a huge table. */
  cells: 500_000_000,
  cellLength: 100_000,
  rowLength: 1_000_000,
  setAsideRows: 10_000,
  headerLine: 1_000,
  /** A workbook is unpacked in memory, and a sheet is held there whole. */
  unpackedWorkbookBytes: 150 * 2 ** 20,
  sheetCells: 3_000_000,
  unpackedParquetBytes: 8 * 2 ** 30,
} as const;

export const rowLimit = (columns: number): number =>
  Math.min(LIMITS.rows, Math.floor(LIMITS.cells / columns));
