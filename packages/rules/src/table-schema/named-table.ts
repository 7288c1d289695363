/** A table as Table Schema knows it: by its name and its headers. */
export interface NamedTable {
  readonly name: string;
  readonly columns: readonly { readonly id: number; readonly header: string }[];
}

/** Something that one side has and the other cannot hold. It is reported, and the rest carries on. */
export class NotCarried extends Error {}

/** Runs one step of a translation, and gives the reason if it could not be carried. */
export function reasonAgainst(step: () => void): string | undefined {
  try {
    step();
    return undefined;
  } catch (error) {
    if (error instanceof NotCarried) return error.message;
    throw error;
  }
}

export function idOf(table: NamedTable, header: string): number {
  const found = table.columns.filter((column) => column.header === header);
  if (found.length === 1) return found[0].id;
  throw new NotCarried(
    `${table.name} has ${found.length > 1 ? 'more than one' : 'no'} column headed “${header}”.`,
  );
}

export function headerOf(table: NamedTable, id: number): string {
  const column = table.columns.find((candidate) => candidate.id === id);
  if (!column) throw new NotCarried(`It uses a column that is not in ${table.name}.`);
  // Refuses a repeated header, which would name two columns.
  idOf(table, column.header);
  return column.header;
}
