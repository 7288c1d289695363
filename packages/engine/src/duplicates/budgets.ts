const clamp = (value: number, low: number, high: number) => Math.floor(Math.min(high, Math.max(low, value)));

const FEWEST_NEIGHBOURS = 5;

/** The neighbours that each record is compared with: more where the table is small enough to afford them. */
export const neighbourCount = (recordCount: number, width: number): number =>
  clamp(5_000_000 / (recordCount * Math.max(10, width)), FEWEST_NEIGHBOURS, 80);

/** Then a record is compared in full only with the neighbours that a sketch shows to be alike. */
export const isLarge = (recordCount: number, width: number): boolean =>
  neighbourCount(recordCount, width) === FEWEST_NEIGHBOURS;

/** The entries of the index that one record's search may read. */
export const searchBudget = (recordCount: number) => clamp(20_000_000 / recordCount, 300, 5000);
