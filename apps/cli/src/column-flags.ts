import { columnTitle, type Table } from '@emend/table';
import { type ColumnSettings, TYPE_NAMES, type TypeName } from '@emend/values/settings';
import { checkStyle } from './check-style';
import { columnNamed, columnsCalled, foldName } from './column-names';
import { Failure } from './failure';

/** Each holds what followed the flag, every time that it was given. */
export type ColumnFlags = {
  readonly [flag in 'type' | 'style' | 'formatOnly' | 'neverFill' | 'leaveAlone']?: readonly string[];
};

/** What the flags say of each column of the file at `path`. */
export async function readColumnFlags(
  path: string,
  table: Table,
  flags: ColumnFlags,
): Promise<ColumnSettings[]> {
  const { header } = table;
  const columns = header.map((): ColumnSettings => ({}));
  function set<Key extends keyof ColumnSettings>(
    flag: string,
    name: string,
    key: Key,
    value: ColumnSettings[Key],
  ) {
    const column = columnNamed(path, header, name, flag);
    if (key in columns[column])
      throw new Failure(
        'usage',
        `${flag} gives "${columnTitle(header, column)}" a second ${key}. A column has one.`,
      );
    columns[column] = { ...columns[column], [key]: value };
  }

  for (const text of flags.type ?? []) {
    const [name, type] = splitSetting(header, text, '--type COLUMN=TYPE');
    set('--type', name, 'type', typeNamed(type));
  }
  for (const text of flags.style ?? []) {
    const [name, example] = splitSetting(header, text, '--style COLUMN=EXAMPLE');
    set('--style', name, 'style', example.trim());
  }
  for (const name of flags.formatOnly ?? []) set('--format-only', name, 'mode', 'format-only');
  for (const name of flags.neverFill ?? []) set('--never-fill', name, 'mode', 'never-fill');
  for (const name of flags.leaveAlone ?? []) set('--leave-alone', name, 'mode', 'leave-alone');

  for (const [column, settings] of columns.entries()) {
    await checkStyle(table, column, settings).catch((error) => {
      if (!(error instanceof RangeError)) throw error;
      throw new Failure(
        'usage',
        `--style for "${columnTitle(header, column)}": ${error.message} (See --type.)`,
      );
    });
  }
  return columns;
}

/** Both a name and an example may hold "=", so this splits after the longest name of a column. */
function splitSetting(header: readonly string[], text: string, form: string): [string, string] {
  const places = Array.from(text.matchAll(/=/g), ({ index }) => index);
  if (places.length === 0) throw new Failure('usage', `"${text}" has no "=". Write ${form}.`);
  const place = places.findLast((end) => columnsCalled(header, text.slice(0, end)).length > 0) ?? places[0];
  return [text.slice(0, place), text.slice(place + 1)];
}

function typeNamed(name: string): TypeName {
  const type = TYPE_NAMES.find((known) => known === foldName(name));
  if (type) return type;
  throw new Failure('usage', `There is no type "${name}". --type takes ${TYPE_NAMES.join(', ')}.`);
}
