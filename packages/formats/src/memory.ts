import { totalmem } from 'node:os';
import { type Table, textsOf } from '@emend/table';
import { byteSize, figure } from '@emend/text/words';
import { FileError } from './file-error';

/** A step that takes less than this is never to blame, and this much is kept in hand to refuse with. */
const MARGIN = 64 * 2 ** 20;

/** Of the machine, or of the container. What is free at the moment is no guide, since caches give way. */
export const memoryLimit = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

/**
 * Why some work cannot be done here, if it cannot. It is judged by the `least` that the work can take, so that none
 * is refused that would fit, and the message gives what it is `likely` to take.
 */
function lackOfMemory(work: string, least: number, likely = least): string | undefined {
  if (least <= MARGIN) return undefined;
  const limit = memoryLimit();
  if (least + MARGIN <= limit) return undefined;
  return `${work} needs about ${byteSize(likely + MARGIN)} of memory, and there is ${byteSize(limit)} here. Give Emend more, or split the table.`;
}

/** A cell's code, and its place in the rows by value. */
const LEAST_BYTES_A_CELL = 8;
/** The same with the findings, where one cell in twenty is wrong. */
const USUAL_BYTES_A_CELL = 18;

export const cellsIn = ({ rowCount, columns }: Table): number => rowCount * columns.length;

/** Of its distinct values. */
export const textBytesOf = ({ columns }: Table): number =>
  columns.flatMap((column) => textsOf(column).parts()).reduce((size, { bytes }) => size + bytes.length, 0);

/** Why the table cannot be cleaned in this machine's memory, if that is certain. */
export function lackOfMemoryToClean(table: Table): string | undefined {
  const [text, cells] = [textBytesOf(table), cellsIn(table)];
  return lackOfMemory(
    'Cleaning this table',
    text + LEAST_BYTES_A_CELL * cells,
    text + USUAL_BYTES_A_CELL * cells,
  );
}

const MAX_CELLS_TO_MATCH = 25_000_000;
const BYTES_TO_MATCH_A_CELL = { least: 60, usual: 130 };

/** Why so many cells cannot be searched for duplicates, if they cannot. The search holds an index of them all. */
export function lackOfRoomToMatch(cells: number): string | undefined {
  const { least, usual } = BYTES_TO_MATCH_A_CELL;
  if (cells <= MAX_CELLS_TO_MATCH)
    return lackOfMemory('Searching this table for duplicates', least * cells, usual * cells);
  return `Duplicates can be found among at most ${figure(MAX_CELLS_TO_MATCH)} cells, and this table has ${figure(cells)}, which would need about ${byteSize(usual * cells)} of memory. Split it by a column in which duplicates agree, or remove columns.`;
}

export function refuseToRead(least: number, likely?: number): void {
  const lack = lackOfMemory('Reading this file', least, likely);
  if (lack) throw new FileError(lack);
}

/**
 * Gives a check to make as a file is read, with the share that is done. How much a table takes depends on how its values
 * repeat, which a file's size does not tell, so this goes by what has been taken.
 */
export function watchMemory(): (share: number) => void {
  const before = process.memoryUsage.rss();
  return (share) => {
    const now = process.memoryUsage.rss();
    if (now - before > MARGIN) refuseToRead(now, before + (now - before) / Math.min(1, share));
  };
}
