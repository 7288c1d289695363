import { figure } from '@emend/text/words';
import { FileError } from './file-error';
import { LIMITS, rowLimit } from './limits';

/** `subject` starts a sentence: "The sheet". The counts may be those seen so far. */
export function refuseLargeTable(subject: string, rows: number, columns: number): void {
  if (columns > LIMITS.columns) {
    throw new FileError(`${subject} is over the limit of ${LIMITS.columns} columns. Remove some columns.`);
  }
  const limit = rowLimit(columns);
  if (rows <= limit) return;
  const ofWidth = limit < LIMITS.rows ? ` of ${columns} columns` : '';
  throw new FileError(
    `${subject} is over the limit of ${figure(limit)} rows${ofWidth}. Split the file into smaller files.`,
  );
}

export const cellTooLong = (place: string): FileError =>
  new FileError(
    `The cell ${place} is over the limit of ${figure(LIMITS.cellLength)} characters. Shorten it.`,
  );
