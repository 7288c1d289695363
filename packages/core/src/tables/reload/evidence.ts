import { blankCells, type Column, countCodes, isBlank, sameCells, textsOf, valueAt } from '@emend/table';
import { UNMATCHED } from './alike';

/** A column that both the table and the file have. */
export interface SharedColumn {
  readonly id: number;
  readonly header: string;
  /** By row id: as it was last imported, and as people have corrected it. */
  readonly known: Column;
  readonly corrected: Column;
  /** By row of the file. */
  readonly file: Column;
}

/** What a column can tell of whether a row of the file and a row of the table are one record. */
export interface Evidence extends SharedColumn {
  /** The chance that two rows of the table differ in it. */
  readonly spread: number;
  readonly isNearlyUnique: boolean;
  readonly isNamedAsId: boolean;
  /** The file counts its rows in it, from 0 or 1. */
  readonly isSequence: boolean;
  /** Whether another record would hardly have this row's value by chance. */
  readonly isTelling: (id: number) => boolean;
  /** Whether a row of the file has just the text that a row of the table was imported with. */
  readonly isSame: (row: number, id: number) => boolean;
  readonly isBlankInFile: (row: number) => boolean;
  /** The rows that have the same value, where only one on each side has it. */
  readonly pairing: () => { readonly idOf: Int32Array; readonly rowOf: Int32Array };
}

/** Dirty data repeats a few keys. */
const UNIQUE_SHARE = 0.95;
/** With fewer, any value is rare, and any two numbers may look like a count. */
const MIN_TELLING_VALUES = 10;
export const MIN_ROWS = 3;
const SAMPLE_SIZE = 2000;

/** Evenly spread, so that a change anywhere in the file shows. */
export function sampleOf(rows: Uint32Array): number[] {
  const step = Math.max(1, Math.ceil(rows.length / SAMPLE_SIZE));
  return Array.from({ length: Math.ceil(rows.length / step) }, (_, place) => rows[place * step]);
}

const isNamedAsId = (header: string) =>
  /(^|\P{L})(id|key|code|ref|sku|uuid)(\P{L}|$)/iu.test(header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));

function isSequence(file: Column): boolean {
  const first = Number(valueAt(file, 0));
  return (
    file.codes.length >= MIN_ROWS &&
    (first === 0 || first === 1) &&
    file.codes.every((_, row) => Number(valueAt(file, row)) === first + row)
  );
}

function pairByValue({ known, file }: SharedColumn, ids: Uint32Array, counts: Uint32Array) {
  const [knownCodes, fileCodes, isBlankAt] = [known.codes, file.codes, blankCells(file)];
  const idOf = new Int32Array(fileCodes.length).fill(UNMATCHED);
  const rowOf = new Int32Array(knownCodes.length).fill(UNMATCHED);
  const inFile = countCodes(file);
  const holders = new Int32Array(inFile.length).fill(UNMATCHED);
  for (let row = 0; row < fileCodes.length; row++)
    if (inFile[fileCodes[row]] === 1 && !isBlankAt(row)) holders[fileCodes[row]] = row;
  const fileCodeOf = textsOf(file).codesOf(textsOf(known));
  for (let place = 0; place < ids.length; place++) {
    const id = ids[place];
    const code = fileCodeOf[knownCodes[id]];
    if (code < 0 || counts[knownCodes[id]] > 1 || holders[code] === UNMATCHED) continue;
    idOf[holders[code]] = id;
    rowOf[id] = holders[code];
  }
  return { idOf, rowOf };
}

/** `ids` are the rows that the table has now. */
export function weigh(column: SharedColumn, ids: Uint32Array): Evidence {
  const { codes } = column.known;
  const counts = new Uint32Array(textsOf(column.known).length);
  for (let place = 0; place < ids.length; place++) counts[codes[ids[place]]]++;
  let [distinct, single, alikePairs] = [0, 0, 0];
  for (let code = 0; code < counts.length; code++) {
    const count = counts[code];
    if (count > 0) distinct++;
    if (count === 1) single++;
    alikePairs += count * (count - 1);
  }
  const isVaried = distinct >= Math.max(MIN_TELLING_VALUES, ids.length / 2);
  let pairing: ReturnType<Evidence['pairing']> | undefined;
  return {
    ...column,
    spread: 1 - alikePairs / Math.max(1, ids.length * (ids.length - 1)),
    isNearlyUnique: single >= UNIQUE_SHARE * ids.length,
    isNamedAsId: isNamedAsId(column.header),
    isSequence: isSequence(column.file),
    isTelling: (id) => isVaried && counts[codes[id]] <= 2,
    isSame: sameCells(column.file, column.known),
    isBlankInFile: blankCells(column.file),
    pairing: () => (pairing ??= pairByValue(column, ids, counts)),
  };
}

/** It says only where a row stands. */
export const isRowNumber = (column: Evidence) => column.isSequence && !column.isNamedAsId;

const loosely = (value: string) => value.trim().toLowerCase();

/** Whether a row of the file has a row's value, or its correction. A blank on either side says nothing, and gives null. */
export function agrees(column: Evidence, row: number, id: number): boolean | null {
  if (column.isSame(row, id)) return column.isBlankInFile(row) ? null : true;
  const { known, corrected, file } = column;
  const [was, is] = [valueAt(known, id), valueAt(file, row)];
  if (isBlank(was) || isBlank(is)) return null;
  return loosely(was) === loosely(is) || valueAt(corrected, id) === is;
}

/** In how many cells they agree. A row's number says only where it stands. */
export const countAgreeing = (columns: readonly Evidence[], row: number, id: number): number =>
  columns.reduce((sum, column) => sum + Number(!column.isSequence && agrees(column, row, id)), 0);
