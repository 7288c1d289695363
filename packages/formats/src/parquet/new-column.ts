import { type Column, countCodes, textsOf } from '@emend/table';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { CellBytes } from '../cell-bytes';
import type { TypedColumn } from '../column-types';
import { filledValues } from '../infer-column-type';
import { JSON_NUMBER } from '../jsonl/json-text';
import type { ColumnType } from '../reading';
import { parserOf } from './parse-value';
import type { StoredColumn } from './stored-column';

type Labels = Omit<SchemaElement, 'name'>;

/** The most digits in eight bytes, and in sixteen, past which few readers go. */
const [SHORT_DIGITS, LONG_DIGITS] = [18, 38];
const TEXT: Labels = { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } };
const INTEGER: Labels = { type: 'INT64' };
const FLOAT: Labels = { type: 'DOUBLE' };

function* decimals(cells: Column): Generator<Labels> {
  let scale = 0;
  for (const text of filledValues(cells)) scale = Math.max(scale, JSON_NUMBER.exec(text)?.[3]?.length ?? 0);
  for (const precision of [SHORT_DIGITS, LONG_DIGITS].filter((digits) => digits >= scale)) {
    yield {
      ...(precision === SHORT_DIGITS ? INTEGER : { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16 }),
      converted_type: 'DECIMAL',
      logical_type: { type: 'DECIMAL', precision, scale },
      precision,
      scale,
    };
  }
}

/** The ways to store a type, the most usual first. Other formats have one kind of number, so any will do for it. */
function* choices(type: ColumnType, cells: Column): Generator<Labels> {
  if (type === 'integer') yield INTEGER;
  if (type === 'float') yield FLOAT;
  if (type === 'integer' || type === 'decimal' || type === 'float') yield* decimals(cells);
  if (type === 'integer' || type === 'decimal') yield FLOAT;
  if (type === 'boolean') yield { type: 'BOOLEAN' };
  if (type === 'date') yield { type: 'INT32', converted_type: 'DATE', logical_type: { type: 'DATE' } };
  if (type === 'json') yield { type: 'BYTE_ARRAY', converted_type: 'JSON', logical_type: { type: 'JSON' } };
  if (type !== 'time' && type !== 'timestamp' && type !== 'instant') return;
  for (const unit of ['MICROS', 'NANOS'] as const) {
    yield {
      type: 'INT64',
      logical_type: {
        type: type === 'time' ? 'TIME' : 'TIMESTAMP',
        unit,
        isAdjustedToUTC: type === 'instant',
      },
    };
  }
}

const fieldOf = (name: string, labels: Labels, isOptional = true): SchemaTree => ({
  element: { ...labels, name, repetition_type: isOptional ? 'OPTIONAL' : 'REQUIRED' },
  children: [],
  count: 1,
  path: [name],
});

/**
 * A column from another format, in the first of its type's choices that holds every cell. Failing that, it is in the
 * first that holds every cell but repaired ones, and has misfits. If the file's own cells fit none, it is text.
 */
export function newColumn(
  name: string,
  cells: Column,
  { type, isNull }: TypedColumn,
  isUnchanged: (row: number) => boolean,
): StoredColumn {
  let nearest: StoredColumn | undefined;
  for (const labels of choices(type, cells)) {
    const column = parsedColumn(fieldOf(name, labels), cells);
    if (!column.hasMisfits) return column;
    if (!cells.codes.some((code, row) => column.valueAt(code) === undefined && isUnchanged(row)))
      nearest ??= column;
  }
  return nearest ?? textColumn(name, cells, isNull);
}

function parsedColumn(field: SchemaTree, cells: Column): StoredColumn {
  const [texts, counts, parse] = [textsOf(cells), countCodes(cells), parserOf(field)];
  // Millions of loose big integers would keep the garbage collector busy.
  const values: Record<number, unknown> =
    field.element.type === 'INT64' ? new BigInt64Array(counts.length) : new Array(counts.length);
  const misfits = new Set<number>();
  let blank = -1;
  for (let code = 0; code < counts.length; code++) {
    if (counts[code] === 0) continue;
    const text = texts.at(code);
    const value = text === '' ? null : parse(text);
    if (value === null) blank = code;
    else if (value === undefined) misfits.add(code);
    else values[code] = value;
  }
  const hasMisfits = misfits.size > 0;
  const valueAt = (code: number) =>
    code === blank ? null : hasMisfits && misfits.has(code) ? undefined : values[code];
  return { field, codes: cells.codes, valueAt, codeCount: counts.length, hasMisfits };
}

export function textColumn(name: string, cells: Column, isNull: TypedColumn['isNull']): StoredColumn {
  const texts = textsOf(cells);
  const [blank, nullCode] = [texts.indexOf(''), texts.length];
  const hasNulls = blank >= 0 && cells.codes.some((code, row) => code === blank && isNull(row));
  return {
    field: fieldOf(name, TEXT, hasNulls),
    codes: hasNulls
      ? cells.codes.map((code, row) => (code === blank && isNull(row) ? nullCode : code))
      : cells.codes,
    valueAt: (code) => (code === nullCode ? null : texts.at(code)),
    texts: new CellBytes(cells),
    codeCount: nullCode + 1,
    hasMisfits: false,
  };
}
