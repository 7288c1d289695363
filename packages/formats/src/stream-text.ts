import type { Table } from '@emend/table';
import { readRows, readRowsInTurns } from './read-csv';
import { withFile } from './read-table';
import type { Reading, ReadOptions } from './reading';
import type { SetAsideRow } from './row-collector';
import { TableStore } from './table-store';
import { unpack } from './unpack';

/** Small enough for a part to be collected while it is young. */
const PART_CELLS = 20_000;

/** Some of a table's rows. Those set aside among them count from its first. */
export interface TablePart {
  readonly table: Table;
  readonly setAside: readonly SetAsideRow[];
}

interface TextStream extends Pick<Reading, 'settings'> {
  readonly header: readonly string[];
  /** There is always one. The notes come when the last has been read. */
  parts(onNotes: (notes: string[]) => void): AsyncGenerator<TablePart>;
}

const noStore = () => ({
  rowCount: 0,
  add() {
    this.rowCount++;
  },
});

/** What `readTable` would give, in parts, so that it is never all in memory. Nothing unless it is separated text. */
export async function streamText(
  bytes: () => AsyncIterable<Uint8Array>,
  options: Pick<ReadOptions, 'name' | 'settings'>,
): Promise<TextStream | undefined> {
  const look = (maxRows?: number) =>
    withFile(bytes(), options, async (format, pieces, { name }) => {
      if (format !== 'csv') return undefined;
      let width = 0;
      const read = await readRows(pieces, { ...options, name, maxRows }, (header) => {
        width = header.length;
        return noStore();
      });
      return { ...read, name, mayBePadded: read.header.length < width };
    });
  const start = await look(1);
  // Only the last row can show that nameless columns at the end hold nothing.
  const known = start?.mayBePadded ? await look() : start;
  if (!known) return undefined;
  const { header, settings, name } = known;

  async function* parts(onNotes: (notes: string[]) => void) {
    const file = await unpack({ name: options.name ?? '', bytes: bytes() });
    let [firstRow, firstAside] = [0, 0];
    function take({ store, setAside }: { store: TableStore; setAside: readonly SetAsideRow[] }): TablePart {
      const aside = setAside
        .slice(firstAside)
        .map((row) => ({ ...row, beforeRow: row.beforeRow - firstRow }));
      [firstRow, firstAside] = [store.rowCount, setAside.length];
      return { table: store.take(header), setAside: aside };
    }
    const turns = readRowsInTurns(
      file.bytes,
      { ...options, name },
      (names) => new TableStore(names, { isBrief: true }),
    );
    try {
      let turn = await turns.next();
      for (; !turn.done; turn = await turns.next())
        if (turn.value.store.cellCount >= PART_CELLS) yield take(turn.value);
      onNotes(turn.value.notes);
      yield take(turn.value);
    } finally {
      await (turns as AsyncGenerator).return(undefined);
    }
  }
  return { header, settings, parts };
}
