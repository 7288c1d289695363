import type { Shape } from '../schema';
import type { Changes, Outcome } from '../types';
import { byRow, type ChangedRow } from './check-changes';
import { isSame } from './meaning';
import { attempt, Misfit } from './misfit';
import { inBatches, type Keyed, type Row, type Session } from './session';

type Place = Omit<Keyed, 'columns'>;

const valuesOf = ({ key, cells }: ChangedRow): Row => [...key, ...cells.map(({ now }) => now)];

/**
 * Changes each cell that still holds `was`, and leaves the transaction open. Values are compared here and
 * not by the server, whose collations may ignore case, and each is read back, as a server may round or cut it.
 */
export async function update(session: Session, shape: Shape, changes: Changes): Promise<Outcome[]> {
  const outcomes = new Array<Outcome>(changes.changes.length);
  const { key, rows } = byRow(shape, changes, (index, reason) => {
    outcomes[index] = { status: 'refused', reason };
  });
  const place = { target: changes.target, key };
  const due: ChangedRow[] = [];
  for (const batch of inBatches(rows, valuesOf)) {
    const found = await find(session, place, batch);
    for (const [at, row] of batch.entries()) {
      const cells = row.cells.filter((cell) => {
        const outcome = settled(cell, found(at, cell));
        if (outcome) outcomes[cell.index] = outcome;
        return !outcome;
      });
      if (cells.length > 0) due.push({ key: row.key, cells });
    }
  }
  await write(session, place, due, outcomes);
  return outcomes;
}

type Cell = ChangedRow['cells'][number];

/** Nothing if the cell is to be written. `found` has its value in each row that has the key. */
function settled({ into, was, now, objection }: Cell, found: Row): Outcome | undefined {
  if (found.length !== 1) return { status: found.length === 0 ? 'missing' : 'ambiguous' };
  if (isSame(into, found[0], now)) return { status: 'already' };
  if (!isSame(into, found[0], was)) return { status: 'conflict', found: found[0] };
  return objection ? { status: 'refused', reason: objection } : undefined;
}

async function find(session: Session, place: Place, rows: readonly ChangedRow[]) {
  const columns = [...new Set(rows.flatMap(({ cells }) => cells.map(({ into }) => into)))];
  const matches = rows.map((): Row[] => []);
  const keys = rows.map(({ key }) => key);
  for (const row of await session.find({ ...place, columns }, keys)) matches[Number(row[0])].push(row);
  return (at: number, { into }: Cell): Row => matches[at].map((row) => row[columns.indexOf(into) + 1]);
}

/** A row's cells change together, as a constraint may tie them. Rows with the same columns share statements. */
async function write(session: Session, place: Place, rows: readonly ChangedRow[], outcomes: Outcome[]) {
  const groups = new Map<string, ChangedRow[]>();
  for (const row of rows) {
    const id = row.cells.map(({ column }) => column).join('\0');
    if (!groups.get(id)?.push(row)) groups.set(id, [row]);
  }
  for (const group of groups.values())
    for (const batch of inBatches(group, valuesOf)) await writeAlike(session, place, batch, outcomes);
}

/** If the server refuses, halves the batch until the cell at fault is alone. */
async function writeAlike(session: Session, place: Place, rows: readonly ChangedRow[], outcomes: Outcome[]) {
  const [{ key, cells }] = rows;
  const fault = await attempt(session, async () => {
    await session.set({ ...place, columns: cells.map(({ into }) => into) }, rows.map(valuesOf));
    return altered(rows, await find(session, place, rows));
  });
  if (!fault) {
    for (const row of rows) for (const { index } of row.cells) outcomes[index] = { status: 'written' };
  } else if (!(fault instanceof Misfit)) {
    for (const [{ index }, reason] of fault) outcomes[index] = { status: 'refused', reason };
    const rest = rows.map((row) => ({ ...row, cells: row.cells.filter((cell) => !fault.has(cell)) }));
    await write(
      session,
      place,
      rest.filter((row) => row.cells.length > 0),
      outcomes,
    );
  } else if (rows.length > 1) {
    await writeAlike(session, place, rows.slice(0, rows.length >> 1), outcomes);
    await writeAlike(session, place, rows.slice(rows.length >> 1), outcomes);
  } else if (cells.length > 1) {
    for (const cell of cells) await writeAlike(session, place, [{ key, cells: [cell] }], outcomes);
  } else outcomes[cells[0].index] = { status: 'refused', reason: fault.message };
}

/** The cells that do not hold what they were given, if there are any, each with a reason. */
function altered(rows: readonly ChangedRow[], found: (at: number, cell: Cell) => Row) {
  const reasons = new Map<Cell, string>();
  for (const [at, { cells }] of rows.entries()) {
    for (const cell of cells) {
      const values = found(at, cell);
      if (values.length !== 1) reasons.set(cell, 'After the change, the key would not name this row alone.');
      else if (!isSame(cell.into, values[0], cell.now))
        reasons.set(
          cell,
          `The database would hold ${values[0] === null ? 'a null' : `“${values[0]}”`} instead.`,
        );
    }
  }
  return reasons.size > 0 ? reasons : undefined;
}
