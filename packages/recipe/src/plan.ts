import { StepError } from './step-error';

/** What a step decided about the rows. It fits any sheet with as many, whatever their values. */
export interface Plan {
  /** Before the step. */
  readonly rowCount: number;
  /** A 1 for each row that the step works on. Left out, it is all of them. */
  readonly chosen?: Uint8Array;
  /** Only if the step is on rows: for each row after it, the row that it was or the first of its group, or −1 if new. */
  readonly from?: Int32Array;
  /** For each row after a list is split: which of the items it holds, from 0. */
  readonly item?: Int32Array;
  /** For each row before rows are joined or merged: the row that it becomes part of. */
  readonly joins?: Int32Array;
}

/**
 * In little-endian 32-bit words: the format version, the number of rows, and the length of each of the lists, or −1 if
 * it is left out. Then the lists, of which `chosen` is last and has a byte for each row.
 */
const FORMAT_VERSION = 1;
const HEADER_WORDS = 6;
const WORD_BYTES = Int32Array.BYTES_PER_ELEMENT;

export function packPlan({ rowCount, from, item, joins, chosen }: Plan): Uint8Array<ArrayBuffer> {
  const lists = [from, item, joins, chosen];
  const header = Int32Array.of(FORMAT_VERSION, rowCount, ...lists.map((list) => list?.length ?? -1));
  const parts = [header, ...lists.filter((list) => list !== undefined)];
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
  let at = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
  return bytes;
}

export function unpackPlan(packed: Uint8Array): Plan {
  const damaged = () => new StepError('This step’s plan is damaged.');
  // A copy, as a view of words cannot start at any byte.
  const { buffer } = new Uint8Array(packed);
  let at = 0;
  const take = (byteCount: number) => {
    if (at + byteCount > buffer.byteLength) throw damaged();
    at += byteCount;
    return at - byteCount;
  };
  const words = (length: number) => new Int32Array(buffer, take(length * WORD_BYTES), length);
  const [version, rowCount, ...lengths] = words(HEADER_WORDS);
  if (version !== FORMAT_VERSION)
    throw new StepError(`This step’s plan was stored in format ${version}, by a newer release of Emend.`);
  const [from, item, joins] = lengths.slice(0, 3).map((length) => (length < 0 ? undefined : words(length)));
  const chosen = lengths[3] < 0 ? undefined : new Uint8Array(buffer, take(lengths[3]), lengths[3]);
  const rowsAfter = from?.length ?? 0;
  const isSound =
    at === buffer.byteLength &&
    (!chosen || (chosen.length === rowCount && chosen.every((mark) => mark <= 1))) &&
    (!from || from.every((row) => row >= -1 && row < rowCount)) &&
    (!item || (item.length === rowsAfter && item.every((place) => place >= 0))) &&
    (!joins || (joins.length === rowCount && joins.every((row) => row >= 0 && row < rowsAfter)));
  if (!isSound) throw damaged();
  return { rowCount, chosen, from, item, joins };
}

export const isChosen = ({ chosen }: Plan, row: number): boolean => !chosen || chosen[row] === 1;

export const misfit = () => new StepError('This plan was made for another step or table.');
