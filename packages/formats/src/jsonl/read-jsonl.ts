import { ColumnBuilder } from '@emend/table';
import { inPieces } from '../byte-source';
import { detectEncoding } from '../encoding';
import { FileError } from '../file-error';
import { LIMITS, rowLimit } from '../limits';
import { refuseOtherFormats } from '../other-formats';
import { cellTooLong, refuseLargeTable } from '../over-limit';
import type { ColumnType, Reading, ReadOptions } from '../reading';
import { LineList, noteOnGuess } from '../wording';
import { typeOfValue } from './cell-json';
import { ItemPattern } from './item-pattern';
import { compact } from './json-text';
import { cellOf, parseObject } from './parse-object';
import { ITEMS, type JsonFormat, readItems } from './read-items';

type Bytes = AsyncIterable<Uint8Array>;

export const readJsonl = (bytes: Bytes, options: ReadOptions) => readObjects('jsonl', bytes, options);
export const readJsonList = (bytes: Bytes, options: ReadOptions) => readObjects('json', bytes, options);

/** A row for each object, and a column for each key, in the order that they first appear. */
async function readObjects(
  format: JsonFormat,
  bytes: Bytes,
  { settings: given = {}, maxRows = Infinity }: ReadOptions,
): Promise<Reading> {
  const pieces = inPieces(bytes);
  const { value: sample = new Uint8Array() } = await pieces.next();
  await refuseOtherFormats(sample);
  const encoding = given.encoding ?? (await detectEncoding(sample));
  const rows = new ObjectCollector(format);
  let number = 0;
  for await (const batch of readItems(format, sample, pieces, encoding)) {
    for (const text of batch) if (rows.count < maxRows) rows.add(text, ++number);
    if (rows.count >= maxRows) break;
  }
  const { table, notes, sourceColumns } = rows.finish();
  return {
    table,
    settings: { format, encoding },
    notes: [...(given.encoding === undefined ? noteOnGuess(encoding) : []), ...notes],
    setAside: [],
    sourceColumns,
  };
}

interface KeyColumn {
  readonly name: string;
  readonly cells: ColumnBuilder;
  count: number;
  lastType?: ColumnType;
  readonly types: Set<ColumnType>;
  readonly emptyStrings: number[];
}

/** Whole numbers among others are floats. */
function sharedType(types: ReadonlySet<ColumnType>): ColumnType | undefined {
  const others = [...types].filter((type) => type !== 'integer' || !types.has('float'));
  return others.length === 1 ? others[0] : undefined;
}

class ObjectCollector {
  count = 0;
  private readonly columns: KeyColumn[] = [];
  /** A key that an object repeats has a column for each time. */
  private readonly columnsByKey = new Map<string, KeyColumn[]>();
  private readonly lines;
  /** Of the last object that was parsed and had every key, with its values' columns. */
  private usual?: { pattern: ItemPattern; columns: KeyColumn[] };

  constructor(private readonly format: JsonFormat) {
    const list = () => new LineList(ITEMS[format].noun);
    this.lines = { empty: list(), short: list(), nulls: list(), nested: list() };
  }

  add(text: string, line: number): void {
    if (!this.usual?.pattern.matches(text)) {
      this.parse(text, line);
      return;
    }
    const { pattern, columns } = this.usual;
    for (let at = 0; at < columns.length; at++) this.fill(columns[at], pattern.cells[at], pattern.types[at]);
    if (++this.count > rowLimit(columns.length))
      refuseLargeTable(ITEMS[this.format].name(line), this.count, columns.length);
    if (pattern.types.includes(undefined)) this.lines.nulls.add(line);
  }

  private fill(column: KeyColumn, cell: string, type?: ColumnType): void {
    if (type && type !== column.lastType) column.types.add(type);
    if (type && cell === '') column.emptyStrings.push(this.count);
    column.lastType = type;
    column.cells.add(cell);
    column.count++;
  }

  private parse(text: string, line: number): void {
    if (this.format === 'jsonl' && text.trim() === '') {
      this.lines.empty.add(line);
      return;
    }
    const fields = parseObject(text, this.format, line);
    const width = this.columns.length;
    const columns = fields.map(([key, value]) => {
      // How far a list is indented is no part of its cells.
      const cell =
        this.format === 'json' && value.children ? compact(cellOf(value, text)) : cellOf(value, text);
      if (cell.length > LIMITS.cellLength)
        throw cellTooLong(`at character ${value.offset + 1} of ${ITEMS[this.format].noun} ${line}`);
      const column = this.columnFor(cellOf(key, text), line);
      this.fill(column, cell, typeOfValue(value, text));
      return column;
    });
    if (columns.length === this.columns.length && columns.length > 0)
      this.usual = { pattern: new ItemPattern(text, fields), columns };
    else if (width < this.columns.length) this.usual = undefined;
    refuseLargeTable(ITEMS[this.format].name(line), ++this.count, this.columns.length);
    for (const column of this.columns) if (column.count < this.count) this.fill(column, '');
    if (fields.length < this.columns.length || (this.count > 1 && width < this.columns.length))
      this.lines.short.add(line);
    if (fields.some(([, { type }]) => type === 'null')) this.lines.nulls.add(line);
    if (fields.some(([, { children }]) => children)) this.lines.nested.add(line);
  }

  finish(): Pick<Reading, 'table' | 'notes' | 'sourceColumns'> {
    if (this.columns.length === 0) throw new FileError('The file is empty: it has no object with a key.');
    const { empty, short, nulls, nested } = this.lines;
    return {
      table: {
        header: this.columns.map(({ name }) => name),
        columns: this.columns.map(({ cells }) => cells.build()),
        rowCount: this.count,
      },
      sourceColumns: this.columns.map(({ types, emptyStrings }) => ({
        type: sharedType(types),
        emptyStrings,
      })),
      notes: [
        ...empty.note((lines) => `Passed over empty ${lines}.`),
        ...short.note((lines) => `The keys differ on ${lines}. A row is blank under a key that it lacks.`),
        ...nulls.note((lines) => `Read null as blank on ${lines}.`),
        ...nested.note((lines) => `Kept lists and objects as JSON text on ${lines}.`),
      ],
    };
  }

  private columnFor(name: string, line: number): KeyColumn {
    const namesakes = this.columnsByKey.get(name) ?? [];
    const unfilled = namesakes.find(({ count }) => count === this.count);
    if (unfilled) return unfilled;
    refuseLargeTable(ITEMS[this.format].name(line), this.count, this.columns.length + 1);
    const column: KeyColumn = {
      name,
      cells: new ColumnBuilder(),
      count: 0,
      types: new Set(),
      emptyStrings: [],
    };
    while (column.count < this.count) this.fill(column, '');
    this.columns.push(column);
    this.columnsByKey.set(name, [...namesakes, column]);
    return column;
  }
}
