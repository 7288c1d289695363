import { Prisma } from '../../generated/client';
import { unescapeText } from '../../platform/services/database';

// Postgres and the client take some 30 µs over a row of a result. So the rows of a ledger table come in groups that
// share all but a few fields, with those few as bytes: the row id, any numbers, and texts that each end in a NUL.

const ROW_BYTES = 4;

/** What each record has of its own. These are SQL, and none may be null. */
export interface OwnFields {
  readonly numbers: readonly string[];
  readonly texts: readonly string[];
}

const NUMBER_BYTES = 8;

/** SQL for the records of a group, in hex. */
export const packRecords = ({ numbers, texts }: OwnFields) =>
  Prisma.raw(
    `encode(string_agg(${[
      'int4send(row)',
      ...numbers.map((number) => `float8send(${number})`),
      ...texts.map((text) => `textsend(${text}) || decode('00', 'hex')`),
    ].join(' || ')}, ''), 'hex')`,
  );

/** A ledger table's rows for a stretch of one column, by row id and then by version. A record is known by its place. */
export class Records<Shared extends { readonly version: number }> {
  readonly rows: Uint32Array;
  readonly shared: readonly Shared[];
  /** For each record, its place in `shared`. */
  readonly groups: Uint32Array;
  private readonly starts: Uint32Array;
  private readonly bytes: Buffer;
  private readonly textsStart: number;

  /** The groups must be in order of version, and their rows from `first` up to `first + span`. */
  constructor(
    { numbers, texts }: OwnFields,
    groups: readonly { shared: Shared; hex: string }[],
    first: number,
    span: number,
  ) {
    const bytes = Buffer.from(groups.map(({ hex }) => hex).join(''), 'hex');
    const textsStart = ROW_BYTES + NUMBER_BYTES * numbers.length;
    const forEach = (visit: (row: number, start: number, group: number) => void) => {
      for (let group = 0, at = 0; group < groups.length; group++) {
        for (const end = at + groups[group].hex.length / 2; at < end; ) {
          visit(bytes.readUInt32BE(at), at, group);
          at += textsStart;
          for (let left = texts.length; left > 0; at++) if (bytes[at] === 0) left--;
        }
      }
    };
    // A counting sort, which keeps each row's records in their order.
    const next = new Uint32Array(groups.length > 0 ? span + 1 : 1);
    forEach((row) => next[row - first + 1]++);
    for (let at = 1; at < next.length; at++) next[at] += next[at - 1];
    [this.rows, this.groups, this.starts] = [0, 1, 2].map(() => new Uint32Array(next[next.length - 1]));
    forEach((row, start, group) => {
      const place = next[row - first]++;
      this.rows[place] = row;
      this.groups[place] = group;
      this.starts[place] = start;
    });
    this.shared = groups.map(({ shared }) => shared);
    this.bytes = bytes;
    this.textsStart = textsStart;
  }

  get byteLength(): number {
    const BYTES_PER_GROUP = 300;
    return this.bytes.length + 3 * this.rows.byteLength + BYTES_PER_GROUP * this.shared.length;
  }

  /** The place of a row's first record, or else of the next row's. */
  firstOf(row: number): number {
    let [low, high] = [0, this.rows.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.rows[middle] < row) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Or −1. */
  placeOf(row: number, version: number | null): number {
    for (let place = this.firstOf(row); this.rows[place] === row; place++)
      if (this.sharedAt(place).version === version) return place;
    return -1;
  }

  sharedAt(place: number): Shared {
    return this.shared[this.groups[place]];
  }

  /** Null for NaN. */
  numberAt(place: number, index: number): number | null {
    const number = this.bytes.readDoubleBE(this.starts[place] + ROW_BYTES + NUMBER_BYTES * index);
    return Number.isNaN(number) ? null : number;
  }

  textAt(place: number, index: number): string {
    const { bytes } = this;
    let start = this.starts[place] + this.textsStart;
    for (let left = index; left > 0; start++) if (bytes[start] === 0) left--;
    let end = start;
    while (bytes[end] !== 0) end++;
    return unescapeText(bytes.toString('utf8', start, end));
  }
}
