import { isBlank } from './table';

/** What to call a column in a sentence or on screen, where an empty or repeated header would not do. */
export function columnTitle(header: readonly string[], column: number): string {
  const name = header[column];
  if (isBlank(name)) return `Column ${column + 1}`;
  return header.indexOf(name) === header.lastIndexOf(name) ? name : `${name} (column ${column + 1})`;
}
