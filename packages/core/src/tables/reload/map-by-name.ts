export type Target = number | 'new' | 'none';

interface KnownColumn {
  readonly id: number;
  readonly header: string;
  readonly otherHeaders: readonly string[];
}

const loosely = (header: string) => header.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const TESTS: ((header: string, column: KnownColumn) => boolean)[] = [
  (header, column) => header === column.header,
  (header, column) => column.otherHeaders.includes(header),
  (header, column) => loosely(header) !== '' && loosely(header) === loosely(column.header),
];

export interface Known {
  readonly columns: readonly KnownColumn[];
  readonly leftOut: readonly string[];
}

/** Where each column of a file goes by its name, now or before. Undefined for a name that is new. */
export function mapByName(headers: readonly string[], { columns, leftOut }: Known): (Target | undefined)[] {
  const ids: (number | undefined)[] = headers.map(() => undefined);
  for (const test of TESTS) {
    for (const [place, header] of headers.entries()) {
      ids[place] ??= columns.find((column) => !ids.includes(column.id) && test(header, column))?.id;
    }
  }
  return ids.map((id, place) => id ?? (leftOut.includes(headers[place]) ? 'none' : undefined));
}
