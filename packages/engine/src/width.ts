import { groupBy, type Random, type Table } from '@emend/table';
import { highest } from '@emend/table/dependency-miner';

/** A table with more columns than this is wide. */
export const MAX_NARROW = 40;
export const isWide = ({ columns }: Table): boolean => columns.length > MAX_NARROW;

const BATCHES = 20;

/**
 * The columns by which one round of labelling chooses its rows, in order. A row of a wide table teaches all its
 * columns whichever is chosen, so a draw of them will do, each with a chance that grows with its stake
 * (Efraimidis and Spirakis, 2006). A narrow table draws nothing from `random`.
 */
export function columnsInRound(stakes: readonly number[], random: Random): number[] {
  return highest([...stakes.keys()], MAX_NARROW, (column) => stakes[column] / -Math.log(random()));
}

/** For searches that need something of every column: a wide table sends that once for many of them. */
export function batchesOf(columnCount: number): number[][] {
  const size = columnCount > MAX_NARROW ? Math.ceil(columnCount / BATCHES) : 1;
  const columns = Array.from({ length: columnCount }, (_, column) => column);
  return [...groupBy(columns, (column) => Math.floor(column / size)).values()];
}
