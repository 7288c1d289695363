import { type TypedColumn, typedColumns } from '@emend/formats/lean';
import { columnTitle, countCodes } from '@emend/table';
import { ConnectorError } from '../connector-error';
import type { SourceColumn } from '../schema';
import type { NewTable, Value, Written } from '../types';
import { isSame, objectionTo } from './meaning';
import { Misfit } from './misfit';
import { type Dialect, inBatches, type Row, type Session } from './session';

/** Makes the table and commits, unless this very write has made it already. */
export async function writeNewTable(session: Session, dialect: Dialect, given: NewTable): Promise<Written> {
  const { target, table, original, stamp } = given;
  const comment = `Written by Emend: ${encodeURIComponent(stamp).replaceAll("'", '%27')}`;
  const existing = await session.describe(target);
  if (existing?.comment === comment) return { status: 'already', asText: [] };
  if (existing)
    throw new ConnectorError('exists', `There is already a table ${target.table}. Choose another name.`);

  const columns: NewColumn[] = [];
  for (const [at, typed] of (await typedColumns(table, original)).entries())
    columns.push(await planColumn(session, dialect, given, at, typed));
  function* rows(): Generator<Row> {
    for (let row = 0; row < table.rowCount; row++) yield columns.map(({ valueIn }) => valueIn(row));
  }
  await session.create(
    target,
    columns,
    comment,
    inBatches(rows(), (row) => row),
  );
  await session.run('COMMIT');
  return { status: 'written', asText: columns.filter(({ isMisfit }) => isMisfit).map(({ name }) => name) };
}

interface NewColumn extends SourceColumn {
  readonly isMisfit: boolean;
  readonly valueIn: (row: number) => Value;
}

/** Of the source's type if that holds every value, and otherwise text. */
async function planColumn(
  session: Session,
  dialect: Dialect,
  { table, original, shape }: NewTable,
  at: number,
  { type, isNull }: TypedColumn,
): Promise<NewColumn> {
  const place = original?.columns?.[at] ?? at;
  const source = shape?.columns[place];
  const family = source?.family ?? (type === 'duration' ? 'text' : type);
  const mayBeEmpty =
    family === 'text' || Boolean(original?.reading.sourceColumns?.[place]?.emptyStrings?.length);
  const { values: cells, codes } = table.columns[at];
  const valueIn = (row: number) => cells[codes[row]] || (mayBeEmpty && !isNull(row) ? '' : null);
  const counts = countCodes(table.columns[at]);
  const values = cells.filter((cell, code) => cell !== '' && counts[code] > 0);
  if (codes.some((_, row) => valueIn(row) === '')) values.push('');

  const plain = { name: columnTitle(table.header, at), type: '', family: 'text', isNullable: true } as const;
  const text = { ...plain, type: dialect.typeLike(plain) };
  const wanted = {
    ...plain,
    family,
    type: dialect.typeLike(source ?? { ...plain, family }, source && shape?.kind, values),
  };
  const isMisfit =
    wanted.type !== text.type &&
    (values.some((value) => objectionTo(dialect.kind, wanted, value)) ||
      !(await holdsAll(session, wanted, values)));
  return { ...(isMisfit ? text : wanted), isMisfit, valueIn };
}

async function holdsAll(session: Session, column: SourceColumn, values: readonly string[]): Promise<boolean> {
  try {
    for (const batch of inBatches(values, (value) => [value])) {
      const stored = await session.stored(column, batch);
      if (!batch.every((value, at) => isSame(column, value, stored[at]))) return false;
    }
    return true;
  } catch (error) {
    if (error instanceof Misfit) return false;
    throw error;
  }
}
