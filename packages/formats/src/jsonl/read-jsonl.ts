import { TableBuilder } from '@emend/table';
import { figure } from '@emend/text/words';
import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { inPieces } from '../byte-source';
import { detectEncoding, StrictDecoder } from '../encoding';
import { FileError } from '../file-error';
import { LIMITS } from '../limits';
import { notJsonLines, refuseOtherFormats } from '../other-formats';
import { cellTooLong, refuseLargeTable } from '../over-limit';
import type { Reading, ReadOptions } from '../reading';
import { encodingLabel, LineList, noteOnGuess } from '../wording';

/** A row for each line's object, and a column for each key, in the order that they first appear. */
export async function readJsonl(
  bytes: AsyncIterable<Uint8Array>,
  { settings: given = {}, maxRows = Infinity }: ReadOptions,
): Promise<Reading> {
  const pieces = inPieces(bytes);
  const { value: sample = new Uint8Array() } = await pieces.next();
  await refuseOtherFormats(sample);
  const encoding = given.encoding ?? (await detectEncoding(sample));
  const rows = new ObjectCollector();
  let line = 0;
  for await (const batch of readLines(sample, pieces, encoding)) {
    for (const text of batch) if (rows.count < maxRows) rows.add(text, ++line);
    if (rows.count >= maxRows) break;
  }
  const { table, notes } = rows.finish();
  return {
    table,
    settings: { format: 'jsonl', encoding },
    notes: [...(given.encoding === undefined ? noteOnGuess(encoding) : []), ...notes],
    setAside: [],
  };
}

async function* readLines(sample: Uint8Array, rest: AsyncIterable<Uint8Array>, encoding: string) {
  const decoder = new StrictDecoder(encoding);
  let unfinished = '';
  let line = 1;
  function* batch({ text, valid }: { text: string; valid: boolean }) {
    const lines = (unfinished + text).split(/\r?\n|\r(?=\{)/);
    unfinished = lines.pop() ?? '';
    line += lines.length;
    yield lines;
    if (!valid) {
      throw new FileError(
        `Line ${line} has bytes that are not ${encodingLabel(encoding)} text. Choose the encoding that the file was saved in.`,
        'encoding',
      );
    }
    refuseLongLine(unfinished, line);
  }
  yield* batch(decoder.decode(sample));
  for await (const piece of rest) yield* batch(decoder.decode(piece));
  yield* batch(decoder.end());
  if (unfinished !== '') yield [unfinished];
}

function refuseLongLine({ length }: string, line: number): void {
  if (length <= LIMITS.rowLength) return;
  throw new FileError(
    `Line ${line} is over the limit of ${figure(LIMITS.rowLength)} characters. JSON Lines has one object on each line.`,
  );
}

class ObjectCollector {
  count = 0;
  /** A table for each column, since a key may first appear on any line. */
  private readonly columns: { name: string; cells: TableBuilder }[] = [];
  /** A key that an object repeats has a column for each time. */
  private readonly cellsByKey = new Map<string, TableBuilder[]>();
  private readonly lines = {
    empty: new LineList(),
    short: new LineList(),
    nulls: new LineList(),
    nested: new LineList(),
  };

  add(text: string, line: number): void {
    if (text.trim() === '') {
      this.lines.empty.add(line);
      return;
    }
    const fields = parseObject(text, line);
    const width = this.columns.length;
    for (const [key, value] of fields) {
      const cell = cellOf(value, text);
      if (cell.length > LIMITS.cellLength)
        throw cellTooLong(`at character ${value.offset + 1} of line ${line}`);
      this.cellsFor(cellOf(key, text), line).add([cell]);
    }
    refuseLargeTable(`Line ${line}`, ++this.count, this.columns.length);
    for (const { cells } of this.columns) if (cells.rowCount < this.count) cells.add([]);
    if (fields.length < this.columns.length || (this.count > 1 && width < this.columns.length))
      this.lines.short.add(line);
    if (fields.some(([, { type }]) => type === 'null')) this.lines.nulls.add(line);
    if (fields.some(([, { children }]) => children)) this.lines.nested.add(line);
  }

  finish(): Pick<Reading, 'table' | 'notes'> {
    if (this.columns.length === 0)
      throw new FileError('The file is empty: no line has an object with a key.');
    const { empty, short, nulls, nested } = this.lines;
    return {
      table: {
        header: this.columns.map(({ name }) => name),
        columns: this.columns.map(({ cells }) => cells.build().columns[0]),
        rowCount: this.count,
      },
      notes: [
        ...empty.note((lines) => `Passed over empty ${lines}.`),
        ...short.note((lines) => `The keys differ on ${lines}. A row is blank under a key that it lacks.`),
        ...nulls.note((lines) => `Read null as blank on ${lines}.`),
        ...nested.note((lines) => `Kept lists and objects as JSON text on ${lines}.`),
      ],
    };
  }

  private cellsFor(name: string, line: number): TableBuilder {
    const namesakes = this.cellsByKey.get(name) ?? [];
    const unfilled = namesakes.find(({ rowCount }) => rowCount === this.count);
    if (unfilled) return unfilled;
    refuseLargeTable(`Line ${line}`, this.count, this.columns.length + 1);
    const cells = new TableBuilder([name]);
    while (cells.rowCount < this.count) cells.add([]);
    this.columns.push({ name, cells });
    this.cellsByKey.set(name, [...namesakes, cells]);
    return cells;
  }
}

/** Keys with their values. `JSON.parse` would respell numbers, reorder keys and drop repeated ones. */
function parseObject(text: string, line: number): Node[][] {
  refuseLongLine(text, line);
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(withFiniteNumbers(text), errors, { disallowComments: true });
  } catch (error) {
    if (error instanceof RangeError)
      throw new FileError(`The lists and objects on line ${line} are nested too deeply.`);
    throw error;
  }
  if (line === 1 && /^\s*[{[]\s*$/.test(text)) throw notJsonLines();
  if (errors.length > 0) {
    throw new FileError(
      `Line ${line} is not valid JSON, at character ${errors[0].offset + 1}. Each line must hold one whole object.`,
      line === 1 ? 'format' : undefined,
    );
  }
  if (root?.type !== 'object') {
    throw new FileError(
      `Line ${line} is not an object. Each line must hold one, with the column names as its keys.`,
    );
  }
  return (root.children ?? []).map(({ children = [] }) => children);
}

/** Python writes NaN and Infinity, which JSON lacks. Digits stand in for them, and the cell is cut from the line. */
const withFiniteNumbers = (text: string): string =>
  /NaN|Infinity/.test(text)
    ? text.replace(/"(?:[^"\\]|\\.)*"|\b(NaN|Infinity)\b/g, (match, word) =>
        word ? '1'.repeat(word.length) : match,
      )
    : text;

/** All but strings and null keep their spelling. So does an escape for half a character, which is not text. */
function cellOf({ type, value, offset, length }: Node, text: string): string {
  if (type === 'null') return '';
  if (type !== 'string') return text.slice(offset, offset + length);
  return value.isWellFormed()
    ? value
    : value.replace(/\p{Cs}/gu, (half: string) => JSON.stringify(half).slice(1, -1));
}
