import { isDeepStrictEqual } from 'node:util';
import { groupBy, valueAt, withWrites } from '@emend/table';
import { type Change, changeSchema, DECIDED, ENTRY, type Manifest, originalEntry } from './format';
import { Mismatch, quote } from './mismatch';
import { type OriginalFile, readEntry, readOriginal } from './read-original';
import { checkEntries, linesOf, parseJson, readHistory } from './read-pack';
import { type Decision, Replay } from './replay';
import { ActionHashes, exactCsv, type ReleasedTable, sha256 } from './write-pack';
import { type Archive, openZip } from './zip';

type Played = Replay<OriginalFile>;

const lineOfChanges = (line: number) => `${ENTRY.changes}, line ${line}`;

async function* readDecisions(archive: Archive): AsyncGenerator<Decision[]> {
  let count = 0;
  // Most changes have the same words as the one before, and need not keep a copy of them.
  let last = { by: '', why: '' };
  for await (const lines of linesOf(archive, ENTRY.changes)) {
    yield lines.flatMap((line) => {
      const change = parseJson(changeSchema, line, lineOfChanges(++count));
      const { version, row, column, imported, after: value, about: takesBack, by, why } = change;
      const kind = DECIDED.find((kind) => kind === change.kind);
      if (by !== last.by || why !== last.why) last = { by, why };
      const isApproved = change.approvals[0]?.version === version;
      return kind ? { version, row, column, kind, imported, value, takesBack, isApproved, ...last } : [];
    });
  }
}

/** The table's columns by number, each with its header from the newest file that has it, undone files last. */
function readHeaders({ originals }: Manifest, replay: Played): Map<number, string> {
  const kept = originals.filter(({ version }) => !replay.dropsColumnsOf(version));
  const live = originals.filter(({ version }) => replay.loads.includes(version));
  const headers = new Map(
    [...kept, ...live].flatMap(({ columns }) =>
      columns.flatMap(({ column, header }) => (column ? [[column, header] as const] : [])),
    ),
  );
  return new Map([...headers].sort(([a], [b]) => a - b));
}

const nameCell = (headers: ReadonlyMap<number, string>, { row, column }: Pick<Change, 'row' | 'column'>) =>
  `row ${row}, column ${headers.has(column) ? quote(headers.get(column)) : column}`;

/** Each line must be what the replay made of it. */
async function checkChanges(
  archive: Archive,
  changes: readonly Change[],
  headers: ReadonlyMap<number, string>,
) {
  const describe = (change: Change) =>
    `version ${change.version}, ${change.kind} in ${nameCell(headers, change)}`;
  const hashes = new ActionHashes();
  let count = 0;
  for await (const lines of linesOf(archive, ENTRY.changes)) {
    for (const line of lines) {
      const played = changes[count++];
      if (played) hashes.add(played.version, line);
      if (line === `${JSON.stringify(played)}\n`) continue;
      const stated = parseJson(changeSchema, line, lineOfChanges(count));
      const where = `${lineOfChanges(count)} (${describe(stated)})`;
      if (!played || describe(played) !== describe(stated)) {
        throw new Mismatch(`${where}: the replay has ${played ? describe(played) : 'no more changes'} here.`);
      }
      const fields = Object.keys(played) as (keyof Change)[];
      const field = fields.find((field) => !isDeepStrictEqual(stated[field], played[field]));
      if (!field) continue;
      throw new Mismatch(
        `${where}: "${field}" is ${quote(stated[field])}, but the replay gives ${quote(played[field])}.`,
      );
    }
  }
  if (count < changes.length) {
    throw new Mismatch(`${ENTRY.changes} ends where the replay has ${describe(changes[count])}.`);
  }
  return hashes;
}

function tableOf(
  { file }: Played,
  writes: readonly Change[],
  headers: ReadonlyMap<number, string>,
): ReleasedTable {
  const { table, setAside } = file.reading;
  const byColumn = groupBy(writes, ({ column }) => column);
  const blank = { values: [''], codes: new Uint32Array(table.rowCount) };
  const columns = [...headers.keys()].map((column) =>
    withWrites(
      file.columns.get(column) ?? blank,
      (byColumn.get(column) ?? []).map(({ row, after }) => ({
        row: file.placeOf.get(row) as number,
        value: after,
      })),
    ),
  );
  return { table: { header: [...headers.values()], columns, rowCount: table.rowCount }, setAside };
}

/** For a released table whose bytes are not those of the replay's. */
async function findDifference(
  archive: Archive,
  { table }: ReleasedTable,
  describeCell: (row: number, column: number) => { name: string; source: string },
): Promise<string> {
  const settings = { format: 'csv', separator: ',', encoding: 'utf-8', headerLine: 1 };
  const { table: stated } = await readEntry(archive, ENTRY.released, settings);
  if (!isDeepStrictEqual(stated.header, table.header)) {
    return `${ENTRY.released} is headed ${quote(stated.header)}, but the original files give ${quote(table.header)}.`;
  }
  const miscounted = `${ENTRY.released} has ${stated.rowCount} rows, but the replay gives ${table.rowCount}.`;
  if (stated.rowCount !== table.rowCount) return miscounted;
  for (let row = 0; row < table.rowCount; row++) {
    const column = table.columns.findIndex(
      (cells, place) => valueAt(cells, row) !== valueAt(stated.columns[place], row),
    );
    if (column < 0) continue;
    const [is, played] = [stated, table].map(({ columns }) => quote(valueAt(columns[column], row)));
    const { name, source } = describeCell(row, column);
    return `${ENTRY.released} has ${is} in ${name}, but the replay gives ${played}, from ${source}.`;
  }
  return `${ENTRY.released} has the replay’s cells, but not its bytes: a row that was set aside differs, or the quoting.`;
}

async function checkTable(
  archive: Archive,
  { manifest, hashes }: Awaited<ReturnType<typeof checkEntries>>,
  replay: Played,
  headers: ReadonlyMap<number, string>,
): Promise<void> {
  const writes = [...replay.standingWrites()].filter(({ column }) => headers.has(column));
  const released = tableOf(replay, writes, headers);
  if ((await sha256(exactCsv(released))) !== hashes.get(ENTRY.released)) {
    const describeCell = (place: number, columnPlace: number) => {
      const cell = { row: replay.file.rows[place], column: [...headers.keys()][columnPlace] };
      const write = writes.find(({ row, column }) => row === cell.row && column === cell.column);
      const [original] = manifest.originals.filter(({ version }) => version === replay.loads.at(-1));
      return {
        name:
          nameCell(headers, cell) + (cell.row === place + 1 ? '' : ` (data row ${place + 1} of that file)`),
        source: write
          ? `${lineOfChanges(replay.changes.indexOf(write) + 1)} (version ${write.version})`
          : originalEntry(original),
      };
    };
    throw new Mismatch(await findDifference(archive, released, describeCell));
  }
  const changedCount = writes.filter(({ imported, after }) => after !== imported).length;
  for (const [field, played] of [
    ['rowCount', released.table.rowCount],
    ['changedCount', changedCount],
  ] as const) {
    if (manifest.release[field] === played) continue;
    throw new Mismatch(
      `${ENTRY.manifest}: "${field}" is ${manifest.release[field]}, but the replay gives ${played}.`,
    );
  }
}

/** Replays a pack from its original files. Throws `Mismatch` at the first thing that does not agree. */
export async function verifyPack(file: Blob, { expect }: { expect?: string } = {}) {
  const archive = await openZip(file);
  const entries = await checkEntries(archive);
  const { manifest, hashes, fingerprint } = entries;
  const actions = await readHistory(archive, manifest);
  const open = (version: number) =>
    readOriginal(archive, manifest.originals.filter((original) => original.version === version)[0]);
  const replay = await new Replay(actions, open).play(readDecisions(archive));
  const headers = readHeaders(manifest, replay);
  const actionHashes = await checkChanges(archive, replay.changes, headers);
  await checkTable(archive, entries, replay, headers);

  // What is left cannot move a value: who made a change and why, or changes that cancel out.
  const altered = actions.find(({ version, changesSha256 }) => actionHashes.of(version) !== changesSha256);
  if (altered) {
    throw new Mismatch(
      `The lines of version ${altered.version} in ${ENTRY.changes} are not those that ${ENTRY.history} records for it (${quote(altered.summary)}).`,
    );
  }
  if (expect !== undefined && expect !== fingerprint) {
    throw new Mismatch(
      `The pack agrees with itself, but its fingerprint is ${fingerprint}, not ${expect}. It is another release’s, or it has been rewritten.`,
    );
  }
  return {
    release: manifest.release,
    fileCount: manifest.originals.length,
    changeCount: replay.changes.length,
    sha256: hashes.get(ENTRY.released) as string,
    fingerprint,
  };
}
