import { type Column, countCodes, isBlank, valueAt } from '@emend/table';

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
  /** The rows that have the same value, where only one on each side has it. */
  readonly pairing: () => { readonly idOf: Int32Array; readonly rowOf: Int32Array };
}

export const UNMATCHED = -1;

/** Dirty data repeats a few keys. */
const UNIQUE_SHARE = 0.95;
/** With fewer, any value is rare, and any two numbers may look like a count. */
const MIN_TELLING_VALUES = 10;
export const MIN_ROWS = 3;
const SAMPLE_SIZE = 2000;

/** Evenly spread, so that a change anywhere in the file shows. */
export function sampleOf(rows: readonly number[]): number[] {
  const step = Math.ceil(rows.length / SAMPLE_SIZE);
  return rows.filter((_, place) => place % step === 0);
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

function pairByValue({ known, file }: SharedColumn, ids: readonly number[], counts: Uint32Array) {
  const idOf = new Int32Array(file.codes.length).fill(UNMATCHED);
  const rowOf = new Int32Array(known.codes.length).fill(UNMATCHED);
  const holders = new Map<string, number>();
  for (const id of ids) if (counts[known.codes[id]] === 1) holders.set(valueAt(known, id), id);
  const inFile = countCodes(file);
  for (const [row, code] of file.codes.entries()) {
    const value = valueAt(file, row);
    const id = inFile[code] === 1 && !isBlank(value) ? holders.get(value) : undefined;
    if (id !== undefined) [idOf[row], rowOf[id]] = [id, row];
  }
  return { idOf, rowOf };
}

/** `ids` are the rows that the table has now. */
export function weigh(column: SharedColumn, ids: readonly number[]): Evidence {
  const { known } = column;
  const counts = countCodes(known).fill(0);
  for (const id of ids) counts[known.codes[id]]++;
  let [distinct, single, alikePairs] = [0, 0, 0];
  for (const count of counts) {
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
    isTelling: (id) => isVaried && counts[known.codes[id]] <= 2,
    pairing: () => (pairing ??= pairByValue(column, ids, counts)),
  };
}

/** It says only where a row stands. */
export const isRowNumber = (column: Evidence) => column.isSequence && !column.isNamedAsId;

const loosely = (value: string) => value.trim().toLowerCase();

/** Whether a row of the file has a row's value, or its correction. A blank on either side says nothing, and gives null. */
export function agrees({ known, corrected, file }: SharedColumn, row: number, id: number): boolean | null {
  const [was, is] = [valueAt(known, id), valueAt(file, row)];
  if (isBlank(was) || isBlank(is)) return null;
  return was === is || loosely(was) === loosely(is) || valueAt(corrected, id) === is;
}

/** In how many cells they agree. A row's number says only where it stands. */
export const countAgreeing = (columns: readonly Evidence[], row: number, id: number): number =>
  columns.reduce((sum, column) => sum + Number(!column.isSequence && agrees(column, row, id)), 0);
