export type Target = number | 'new' | 'none';

export interface KnownColumn {
  readonly id: number;
  readonly header: string;
  readonly otherHeaders: readonly string[];
  readonly isKey: boolean;
  readonly uniqueShare: number;
}

const loosely = (header: string) => header.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const TESTS: ((header: string, column: KnownColumn) => boolean)[] = [
  (header, column) => header === column.header,
  (header, column) => column.otherHeaders.includes(header),
  (header, column) => loosely(header) !== '' && loosely(header) === loosely(column.header),
];

/** Where each column of a file probably goes: by its name now or before, and failing that by its place. */
export function guessMapping(
  headers: readonly string[],
  { columns, leftOut }: { columns: readonly KnownColumn[]; leftOut: readonly string[] },
): Target[] {
  const mapping: (Target | undefined)[] = headers.map(() => undefined);
  const isFree = (column: KnownColumn | undefined) => column !== undefined && !mapping.includes(column.id);
  for (const test of TESTS) {
    for (const [place, header] of headers.entries()) {
      mapping[place] ??= columns.find((column) => isFree(column) && test(header, column))?.id;
    }
  }
  return headers.map(
    (header, place) =>
      mapping[place] ??
      (leftOut.includes(header) ? 'none' : isFree(columns[place]) ? columns[place].id : 'new'),
  );
}

/** Dirty data repeats a few keys. */
const KEY_SHARE = 0.95;

/** The table's key, or else its first column that is nearly unique. */
export function guessKey(columns: readonly KnownColumn[]): number[] {
  const keys = columns.filter(({ isKey }) => isKey);
  return (
    keys.length > 0 ? keys : columns.filter(({ uniqueShare }) => uniqueShare >= KEY_SHARE).slice(0, 1)
  ).map(({ id }) => id);
}
