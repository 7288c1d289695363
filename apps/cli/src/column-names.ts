import { columnTitle } from '@emend/table';
import { Failure } from './failure';

const NAMES_SHOWN = 20;

export const foldName = (name: string): string => name.normalize().trim().toLowerCase();

/**
 * The columns that a person may mean by a name. Case and stray spaces matter only where a column has exactly this
 * name. A column whose name is blank or repeated also answers to its title.
 */
export function columnsCalled(header: readonly string[], name: string): number[] {
  const tests = [
    (column: number) => header[column] === name,
    (column: number) => foldName(header[column]) === foldName(name),
    (column: number) => foldName(columnTitle(header, column)) === foldName(name),
  ];
  for (const test of tests) {
    const columns = [...header.keys()].filter(test);
    if (columns.length > 0) return columns;
  }
  return [];
}

export function listColumns(header: readonly string[], columns = [...header.keys()]): string {
  const titles = columns.slice(0, NAMES_SHOWN).map((column) => `"${columnTitle(header, column)}"`);
  return titles.join(', ') + (columns.length > NAMES_SHOWN ? ' and more' : '');
}

/** The one column of the file at `path` that a flag names. */
export function columnNamed(path: string, header: readonly string[], name: string, flag: string): number {
  const columns = columnsCalled(header, name);
  if (columns.length === 1) return columns[0];
  throw new Failure(
    'usage',
    columns.length > 1
      ? `${path} has ${columns.length} columns called "${name}". ${flag} needs one of ${listColumns(header, columns)}.`
      : `${path} has no column "${name}" for ${flag}. It has ${listColumns(header)}.`,
  );
}
