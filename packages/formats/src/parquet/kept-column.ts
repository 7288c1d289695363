import { isDeepStrictEqual } from 'node:util';
import { type Column, type Table, textsOf, valueAt } from '@emend/table';
import type { SchemaElement } from 'hyparquet';
import type { TypedColumn } from '../column-types';
import { type Original, originalColumn, originalRow, unchangedIn } from '../original';
import { categoriesOf } from './arrow-schema';
import { unlabelled } from './meaning';
import type { ParquetFile } from './parquet-file';
import { int96Bytes, parserOf } from './parse-value';
import type { StoredColumn } from './stored-column';
import { textOrBytes } from './value-text';

/** With no labels, hyparquet converts nothing. Bytes are taken as text where they can be, which is lighter. */
const UNCONVERTED = {
  relabel: (element: SchemaElement): SchemaElement => ({
    ...unlabelled(element),
    converted_type: element.type === 'BYTE_ARRAY' ? 'UTF8' : undefined,
  }),
  parsers: { stringFromBytes: textOrBytes, timestampFromNanoseconds: int96Bytes },
};
/** Stands for a value that is its cell's text, so that the text is not held twice. */
const OWN_TEXT = Symbol();

/** The original's values, by the codes of their texts. A text with a second value, as a blank or 0 may be, adds a code. */
async function readStored(file: ParquetFile, place: number, cells: Column) {
  const texts = textsOf(cells);
  const values = new Array<unknown>(texts.length).fill(undefined);
  const codes = cells.codes.slice();
  const others = new Map<unknown, number>();
  await file.readColumn(place, UNCONVERTED, (stored, row) => {
    const code = codes[row];
    const value = typeof stored === 'string' && stored === texts.at(code) ? OWN_TEXT : stored;
    if (values[code] === undefined) values[code] = value;
    if (Object.is(values[code], value) || isDeepStrictEqual(values[code], value)) return;
    // A map would take -0 for 0.
    const key = Object.is(stored, -0) ? '-0' : stored;
    codes[row] = others.get(key) ?? values.push(stored) - 1;
    others.set(key, codes[row]);
  });
  return { values, codes };
}

/** A column of a Parquet original, in the same field. Unchanged cells have the very values that they had. */
export async function keptColumn(
  table: Table,
  column: number,
  original: Original,
  file: ParquetFile,
  { isNull }: TypedColumn,
): Promise<StoredColumn> {
  const place = originalColumn(original, column);
  const [field, before] = [file.fields[place], original.reading.table.columns[place]];
  const texts = textsOf(before);
  const { values, codes: codesBefore } = await readStored(file, place, before);
  const categories =
    field.element.type === 'BYTE_ARRAY' ? categoriesOf(file.metadata, field.element.name) : undefined;
  const only = categories?.only;
  const parse = only ? (text: string) => (only.includes(text) ? text : undefined) : parserOf(field);
  const isUnchanged = unchangedIn(table, original, column);
  const isOptional = field.element.repetition_type === 'OPTIONAL';

  // No text may be in a dictionary twice, or Arrow misreads it. So a repair to one that is there takes its code.
  let known: Map<string, number> | undefined;
  const codeOf = (text: string): number => {
    known ??= new Map(
      values.flatMap((value, code) =>
        value === null ? [] : [[code < texts.length ? texts.at(code) : value, code] as [string, number]],
      ),
    );
    if (!known.has(text)) known.set(text, values.push(parse(text)) - 1);
    return known.get(text) as number;
  };
  const nullCode = values.push(null) - 1;
  const codes = new Uint32Array(table.rowCount).map((_, row) => {
    if (isUnchanged(row)) return codesBefore[originalRow(original, row)];
    const text = valueAt(table.columns[column], row);
    return text === '' && isOptional && (isNull(row) || parse('') === undefined) ? nullCode : codeOf(text);
  });
  const ranks = categories?.areRanked
    ? file.dictionary(place).map((bytes) => codeOf(Buffer.from(bytes as Uint8Array).toString()))
    : categories && [];
  return {
    field: { ...field, element: { ...field.element, name: table.header[column] } },
    codes,
    valueAt: (code) => (values[code] === OWN_TEXT ? texts.at(code) : values[code]),
    codeCount: values.length,
    hasMisfits: values.includes(undefined),
    ranks,
    holds: only && 'a fixed list of values',
  };
}
