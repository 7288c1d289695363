import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { ColumnFindings, Flag, Proposal } from '@emend/table';
import { booleans, type FieldCodec, lists, numbers, texts } from './field-codecs';
import { FindingList } from './finding-list';

/**
 * One version byte, and the rest gzipped: a line of JSON, with all that is not a list and the size of each section, and
 * then the sections. The flags come before the proposals. Each list has a section of rows, as little-endian 32-bit
 * words, and one for each field. Format 2 lacks the last section, so none of its proposals is a tidying.
 */
const FORMAT_VERSION = 3;
const OLDEST_VERSION = 2;
const FLAG_FIELDS = { confidence: numbers, reason: texts, factors: lists };
const PROPOSAL_FIELDS = {
  ...FLAG_FIELDS,
  after: texts,
  pattern: texts,
  groupColumns: lists,
  isTidying: booleans,
};
/** Each chunk is a trip to another thread and back. */
const ZLIB = { level: 1, chunkSize: 1024 ** 2 };

/** A column's findings, as they are read back. */
export interface StoredFindings extends Omit<ColumnFindings, 'flags' | 'proposals'> {
  readonly flags: FindingList<Flag>;
  readonly proposals: FindingList<Proposal>;
}

function packList<Item extends Flag>(given: readonly Item[], fields: Record<string, FieldCodec>) {
  const items = given.toSorted((a, b) => a.row - b.row);
  return [
    new Uint8Array(new Uint32Array(items.map(({ row }) => row)).buffer),
    ...Object.entries(fields).map(([name, { pack }]) => pack(items.map((item) => item[name as keyof Item]))),
  ];
}

function openList<Item extends Flag>(nextSection: () => Uint8Array, fields: Record<string, FieldCodec>) {
  // A copy, as the bytes may not start on a word.
  const rows = new Uint32Array(new Uint8Array(nextSection()).buffer);
  const readers = Object.entries(fields).map(([name, { open }]) => [name, open(nextSection())]);
  return new FindingList<Item>(rows, Object.fromEntries(readers));
}

export async function packFindings(findings: ColumnFindings): Promise<Uint8Array<ArrayBuffer>> {
  const { flags, proposals, format, note, errorsLeft, doubts } = findings;
  const sections = [...packList(flags, FLAG_FIELDS), ...packList(proposals, PROPOSAL_FIELDS)];
  const head = JSON.stringify({
    format,
    note,
    errorsLeft,
    doubts,
    sizes: sections.map(({ length }) => length),
  });
  const body = Buffer.concat([Buffer.from(`${head}\n`), ...sections]);
  return Buffer.concat([Uint8Array.of(FORMAT_VERSION), await promisify(gzip)(body, ZLIB)]);
}

export async function unpackFindings(bytes: Uint8Array): Promise<StoredFindings> {
  if (!(bytes[0] >= OLDEST_VERSION && bytes[0] <= FORMAT_VERSION)) {
    throw new Error(
      `These findings were stored in format ${bytes[0]}, which this release of Emend cannot read`,
    );
  }
  const body = await promisify(gunzip)(bytes.subarray(1), ZLIB);
  let end = body.indexOf('\n') + 1;
  const { sizes, ...rest } = JSON.parse(body.toString('utf8', 0, end));
  const nextSection = () => {
    const start = end;
    end += sizes.shift() ?? 0;
    return body.subarray(start, end);
  };
  return {
    flags: openList(nextSection, FLAG_FIELDS),
    proposals: openList(nextSection, PROPOSAL_FIELDS),
    ...rest,
  };
}
