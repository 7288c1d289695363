import { isDeepStrictEqual } from 'node:util';
import { groupBy, type Table, valueAt, withWrites } from '@emend/table';
import { Bases } from './bases';
import { type Change, changeSchema, DECIDED, ENTRY, LAYOUTS, originalEntry } from './format';
import { Mismatch, quote } from './mismatch';
import { type Base, cellsIn, readEntry } from './read-original';
import { checkEntries, linesOf, parseJson, readHistory } from './read-pack';
import { type Decision, Replay } from './replay';
import { ActionHashes, exactCsv, type ReleasedTable, sha256 } from './write-pack';
import { type Archive, openZip } from './zip';

type Played = Replay<Base>;

const lineOfChanges = (line: number) => `${ENTRY.changes}, line ${line}`;

async function* readDecisions(archive: Archive, layouts: ReadonlySet<number>): AsyncGenerator<Decision[]> {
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
      const approver = layouts.has(version) ? change.approvals[0]?.by : undefined;
      return kind
        ? { version, row, column, kind, imported, value, takesBack, isApproved, approver, ...last }
        : [];
    });
  }
}

const nameCell = (headers: ReadonlyMap<number, string>, { row, column }: Pick<Change, 'row' | 'column'>) =>
  `row ${row}, column ${headers.has(column) ? quote(headers.get(column)) : column}`;

/** Each line must be what the replay made of it. */
async function checkChanges(
  archive: Archive,
  changes: Iterable<Change>,
  headers: ReadonlyMap<number, string>,
  hashes: ActionHashes,
): Promise<number> {
  const describe = (change: Change) =>
    `version ${change.version}, ${change.kind} in ${nameCell(headers, change)}`;
  const replayed = changes[Symbol.iterator]();
  let count = 0;
  for await (const lines of linesOf(archive, ENTRY.changes)) {
    for (const line of lines) {
      const played: Change | undefined = replayed.next().value;
      count++;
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
  const further: Change | undefined = replayed.next().value;
  if (further) throw new Mismatch(`${ENTRY.changes} ends where the replay has ${describe(further)}.`);
  return count;
}

function tableOf(file: Base, writes: readonly Change[], headers: ReadonlyMap<number, string>): ReleasedTable {
  const byColumn = groupBy(writes, ({ column }) => column);
  const columns = [...headers.keys()].map((column) =>
    withWrites(
      cellsIn(file, column),
      (byColumn.get(column) ?? []).map(({ row, after }) => ({
        row: file.placeOf.get(row) as number,
        value: after,
      })),
    ),
  );
  return {
    table: { header: [...headers.values()], columns, rowCount: file.rows.length },
    setAside: file.setAside,
  };
}

/** The cells that differ from the file, whether by a step or a write. */
function countChanged(table: Table, { rows }: Base, columns: readonly number[], file: Base): number {
  let count = 0;
  for (const [place, cells] of table.columns.entries()) {
    if (rows === file.rows && cells === file.columns.get(columns[place])) continue;
    for (let at = 0; at < rows.length; at++)
      if (valueAt(cells, at) !== (file.valueAt(rows[at], columns[place]) ?? '')) count++;
  }
  return count;
}

function lineOf({ changes }: Played, wanted: Change): string {
  let count = 0;
  for (const change of changes) if (++count && change === wanted) break;
  return lineOfChanges(count);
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
  file: Base,
): Promise<void> {
  const writes = [...replay.standingWrites()].filter(({ column }) => headers.has(column));
  const released = tableOf(replay.file, writes, headers);
  if ((await sha256(exactCsv(released))) !== hashes.get(ENTRY.released)) {
    const describeCell = (place: number, columnPlace: number) => {
      const cell = { row: replay.file.rows[place], column: [...headers.keys()][columnPlace] };
      const write = writes.find(({ row, column }) => row === cell.row && column === cell.column);
      const [original] = manifest.originals.filter(({ version }) => version === replay.loads.at(-1));
      return {
        name:
          nameCell(headers, cell) + (cell.row === place + 1 ? '' : ` (data row ${place + 1} of that file)`),
        source: write
          ? `${lineOf(replay, write)} (version ${write.version})`
          : originalEntry(original) + (replay.file.laidOut ? ` and the steps in ${LAYOUTS}` : ''),
      };
    };
    throw new Mismatch(await findDifference(archive, released, describeCell));
  }
  const changedCount = countChanged(released.table, replay.file, [...headers.keys()], file);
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
  const { manifest, layouts, hashes, fingerprint } = entries;
  const actions = await readHistory(archive, manifest, layouts);
  const bases = new Bases(archive, manifest.originals, actions, layouts);
  const laidOut = layouts.map(({ version }) => version);
  const replay = await new Replay(actions, bases.open, laidOut).play(
    readDecisions(archive, new Set(laidOut)),
  );
  const headers = bases.headers();
  const actionHashes = new ActionHashes();
  for (const layout of layouts) actionHashes.addLayout(layout, hashes);
  const changeCount = await checkChanges(archive, replay.changes, headers, actionHashes);
  await checkTable(
    archive,
    entries,
    replay,
    headers,
    await bases.open(replay.loads[replay.loads.length - 1]),
  );

  // What is left cannot move a value: who made a change and why, or changes that cancel out.
  const altered = actions.find(({ version, changesSha256 }) => actionHashes.of(version) !== changesSha256);
  if (altered) {
    throw new Mismatch(
      `The lines of version ${altered.version} in ${ENTRY.changes}${laidOut.includes(altered.version) ? `, or its steps and plans,` : ''} are not those that ${ENTRY.history} records for it (${quote(altered.summary)}).`,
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
    changeCount,
    sha256: hashes.get(ENTRY.released) as string,
    fingerprint,
  };
}
