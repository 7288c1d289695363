import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { ColumnFindings, Flag, Proposal } from '@emend/table';
import { FindingList, type PackedList } from './finding-list';

/**
 * One version byte, then gzipped JSON. Each list is stored field by field, as indexes into a pool of
 * distinct values, because thousands of cells share a reason, a pattern and a set of factors.
 */
const FORMAT_VERSION = 1;
const FLAG_FIELDS = ['confidence', 'reason', 'factors'] as const;
const PROPOSAL_FIELDS = [...FLAG_FIELDS, 'after', 'pattern', 'groupColumns'] as const;

/** A column's findings, as they are read back. */
export interface StoredFindings extends Omit<ColumnFindings, 'flags' | 'proposals'> {
  readonly flags: FindingList<Flag>;
  readonly proposals: FindingList<Proposal>;
}

function packField(values: readonly unknown[]) {
  const pool: unknown[] = [];
  const indexOf = new Map<unknown, number>();
  const indexes = values.map((value) => {
    // An array is looked up by identity first, and spelled out only the first time it is met.
    let index = indexOf.get(value);
    if (index === undefined) {
      const key = Array.isArray(value) ? JSON.stringify(value) : value;
      index = indexOf.get(key) ?? pool.push(value) - 1;
      indexOf.set(key, index).set(value, index);
    }
    return index;
  });
  return { pool, indexes };
}

function packList<Item extends { row: number }>(
  given: readonly Item[],
  names: readonly (keyof Item)[],
): PackedList {
  const items = given.toSorted((a, b) => a.row - b.row);
  return {
    rows: items.map(({ row }) => row),
    fields: Object.fromEntries(names.map((name) => [name, packField(items.map((item) => item[name]))])),
  };
}

export async function packFindings({
  flags,
  proposals,
  note,
  errorsLeft,
  doubts,
}: ColumnFindings): Promise<Uint8Array<ArrayBuffer>> {
  const packed = {
    flags: packList(flags, FLAG_FIELDS),
    proposals: packList(proposals, PROPOSAL_FIELDS),
    note,
    errorsLeft,
    doubts,
  };
  return Buffer.concat([
    Uint8Array.of(FORMAT_VERSION),
    await promisify(gzip)(JSON.stringify(packed), { level: 1 }),
  ]);
}

export async function unpackFindings(bytes: Uint8Array): Promise<StoredFindings> {
  if (bytes[0] !== FORMAT_VERSION) {
    throw new Error(`These findings were stored in format ${bytes[0]}, by a newer release of Emend`);
  }
  const { flags, proposals, ...rest } = JSON.parse((await promisify(gunzip)(bytes.subarray(1))).toString());
  return { flags: new FindingList(flags), proposals: new FindingList(proposals), ...rest };
}
