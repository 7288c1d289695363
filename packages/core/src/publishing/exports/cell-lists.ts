import type { Action } from '@emend/audit';
import { type Factor, sortByGroup, type Table, TableBuilder, valueAt } from '@emend/table';
import { mayQuoteHidden, WITHHELD } from '../../access/withheld';
import { type ColumnView, readColumnViews } from '../../cleaning/findings/column-view';
import { hiddenRuleTest } from '../../cleaning/rules/visible-rules';
import { readFactors } from '../../ledger/factor-sets';
import { lookUp } from '../../ledger/look-up';
import { type CellState, type Entry, saysWrong } from '../../ledger/replay';
import { readColumns, stateAt } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import type { Services } from '../../platform/services/services';
import { asFiled } from '../../platform/table/head';
import { explain, listNames, nameFactors, nameRepairers, readActions } from './authorship';
import type { Edition } from './edition';
import { readChanged, readStepsBehind } from './stepped-cells';
import { placesOf } from './whole-rows';

/** One column's lines. A step may give it a million, so the fields of each are made only as it is written. */
interface Lines {
  readonly rows: readonly number[];
  fieldsAt(index: number): readonly string[];
}

export function unresolvedRows(view: ColumnView): number[] {
  const { flagged, proposed } = view.summary().rows;
  return [...flagged, ...proposed];
}

/** A line a cell, in the order of the rows and then of the columns. Each starts with the row's key, as imported. */
async function tableOfLines(
  services: Services,
  { table }: Edition,
  places: Int32Array,
  header: readonly string[],
  byColumn: readonly Lines[],
): Promise<Table> {
  const filed = asFiled(table);
  const keys = filed.columns.filter(({ isKey }) => isKey);
  const keyColumns = await Promise.all(keys.map(({ id }) => readImportedColumn(services, filed, id)));
  const builder = new TableBuilder([...keys.map(({ title }) => `Key: ${title}`), 'Row', 'Column', ...header]);
  const columnOfLine = byColumn.flatMap(({ rows }, column) => rows.map(() => column));
  const indexes = byColumn.flatMap(({ rows }) => rows.map((_, index) => index));
  const of = Int32Array.from(columnOfLine, (column, line) => places[byColumn[column].rows[indexes[line]]]);
  for (const line of sortByGroup({ of, count: places.length }).rows) {
    const { rows, fieldsAt } = byColumn[columnOfLine[line]];
    const row = rows[indexes[line]];
    const key = keyColumns.map((column) => valueAt(column, row));
    builder.add([
      ...key,
      String(row + 1),
      table.columns[columnOfLine[line]].title,
      ...fieldsAt(indexes[line]),
    ]);
  }
  return builder.build();
}

/** Reads who is behind some of a column's flags and repairs, and why, in words that the person asking may see. */
async function sourceReader(services: Services, edition: Edition) {
  const { db } = services;
  const { table } = edition;
  const [actions, isHiddenRule] = await Promise.all([
    readActions(services, edition),
    hiddenRuleTest(db, table),
  ]);
  const actionOf = ({ version }: Entry): Action => actions[version - 1];
  const madeAt = ({ repairVersion, version }: Entry) => repairVersion ?? version;

  async function readSources(columnId: number, cells: readonly (readonly [row: number, entry: Entry])[]) {
    const factorsOf = await readFactors(
      db,
      cells.map(([, entry]) => entry),
    );
    const stored = await db.$queryRaw<{ reason: string | null; suggestion: string | null }[]>`
      SELECT coalesce(f.reason, r.reason, r.pattern) AS reason, f.suggestion
      FROM (SELECT ${columnId}::int AS "columnId", * FROM unnest(${cells.map(([row]) => row)}::int[], ${cells.map(([, entry]) => madeAt(entry))}::int[])
        WITH ORDINALITY AS given (row, version, place)) cell
      LEFT JOIN ${lookUp('Repair', 'cell', 'cell.version')} r ON true
      LEFT JOIN ${lookUp('Flag', 'cell', 'cell.version')} f ON true
      ORDER BY place`;
    const sources = cells.map(([, entry], place) => {
      const [action, factors] = [actionOf(entry), factorsOf(entry)];
      const { reason, suggestion } = stored[place];
      // A verdict that finds a repair wrong is not that repair's doing.
      const isOwn = !saysWrong(entry);
      const isWithheld =
        reason &&
        action.kind !== 'report' &&
        (mayQuoteHidden(table, madeAt(entry)) || factors.some(isHiddenRule));
      // A summary or a note may be about other columns too, unless it is a report's.
      const words =
        table.hiddenColumns.length === 0
          ? action
          : { summary: '', note: action.kind === 'report' ? action.note : null };
      const makers =
        entry.kind === 'flagged'
          ? nameFactors(edition, factors, 'detector')
          : nameRepairers(edition, factors, action);
      const who = (isOwn && makers) || action.by;
      const why = explain({ ...action, ...words }, isOwn ? (isWithheld ? WITHHELD : reason) : null);
      return [entry, { who, why, when: action.at, suggestion }] as const;
    });
    return new Map(sources);
  }
  const mayShow = (factors: readonly Factor[]) => !factors.some(isHiddenRule);
  /** Who made the steps of these versions, when the last of them was, and why. */
  const describeSteps = (versions: readonly number[]) => {
    const made = versions.map((version) => actions[version - 1]);
    const why = table.hiddenColumns.length === 0 ? listNames(made.map((action) => explain(action))) : '';
    return [listNames(made.map(({ by }) => by)), made.at(-1)?.at ?? '', why];
  };
  return { actionOf, readSources, mayShow, describeSteps };
}

/** The decisions by which people have stood behind the value that was last written. */
function approvalsOf({ history, value }: CellState, write: Entry): Entry[] {
  return history.filter(
    (entry) =>
      entry.personId &&
      (entry === write ||
        (entry.version > write.version && entry.kind === 'confirmed' && entry.value === value)),
  );
}

/** The cells of these rows that differ from the file in force. */
export async function listChanges(services: Services, edition: Edition, rows: Uint32Array): Promise<Table> {
  const { table } = edition;
  const places = placesOf(rows, table);
  const { actionOf, readSources, describeSteps } = await sourceReader(services, edition);
  const nameOf = (entry: Entry) =>
    entry.carriedFrom?.length && entry.personId ? edition.naming.people[entry.personId] : actionOf(entry).by;
  const byColumn: Lines[] = [];
  for (const [place, snapshot] of (await readColumns(services, table)).entries()) {
    const { id } = table.columns[place];
    const { filed, rows: changed } = await readChanged(services, table, id, snapshot);
    const listed = changed.filter((row) => places[row] >= 0);
    // Read once, as sources are known by the very entry.
    const states = new Map(listed.map((row) => [row, stateAt(snapshot, row)]));
    const writeIn = (row: number) => states.get(row)?.write;
    const sources = await readSources(
      id,
      listed.filter(writeIn).map((row) => [row, writeIn(row) as Entry]),
    );
    const stepsBehind = await readStepsBehind(services, table, id);
    const fieldsAt = (index: number) => {
      const row = listed[index];
      const [values, write] = [[valueAt(filed, row), valueAt(snapshot.current, row)], writeIn(row)];
      if (!write) return [...values, ...describeSteps(stepsBehind(row))];
      const { who = '', when = '', why = '' } = sources.get(write) ?? {};
      const approvers = listNames(approvalsOf(states.get(row) as CellState, write).map(nameOf));
      return [...values, who, when, why, approvers];
    };
    byColumn[place] = { rows: listed, fieldsAt };
  }
  return tableOfLines(
    services,
    edition,
    places,
    ['Imported', 'Now', 'Who', 'When', 'Why', 'Approved by'],
    byColumn,
  );
}

/** The most that is known against a cell's value, and the decision that says so, unless only a run does. */
function troubleOf(view: ColumnView, row: number): { state: string; entry?: Entry } {
  const { verdict, history, flags, proposals } = stateAt(view.snapshot, row);
  const report = flags.find(({ personId }) => personId !== null);
  if (verdict === 'wrong') return { state: 'Known to be wrong', entry: history.findLast(saysWrong) };
  if (report) return { state: 'Reported', entry: report };
  if (view.statusAt(row) === 'proposed') return { state: 'Repair proposed', entry: proposals[0] };
  return { state: 'Flagged', entry: flags[0] };
}

/** The cells of these rows that are flagged, reported or known to be wrong, or have a proposal open. */
export async function listUnresolved(
  services: Services,
  edition: Edition,
  rows: Uint32Array,
): Promise<Table> {
  const { table, runId } = edition;
  const places = placesOf(rows, table);
  const { readSources, mayShow } = await sourceReader(services, edition);
  const byColumn: Lines[] = [];
  for (const [place, view] of (await readColumnViews(services, table, runId)).entries()) {
    const cells = unresolvedRows(view)
      .filter((row) => places[row] >= 0)
      .map((row) => ({ row, ...troubleOf(view, row) }));
    const sources = await readSources(
      table.columns[place].id,
      cells.flatMap(({ row, entry }) => (entry ? [[row, entry] as const] : [])),
    );
    const fieldsAt = (index: number) => {
      const { row, state, entry } = cells[index];
      const [source, proposal] = [entry && sources.get(entry), view.methodProposal(row)];
      const { factors = [], reason = '' } = proposal ?? view.openFlag(row) ?? {};
      const proposed =
        stateAt(view.snapshot, row).proposals[0]?.value ?? proposal?.after ?? source?.suggestion;
      const who = source?.who ?? nameFactors(edition, factors, proposal ? 'repairer' : 'detector');
      const why = source?.why ?? (mayShow(factors) ? reason : WITHHELD);
      return [view.valueAt(row), state, proposed ?? '', who, why];
    };
    byColumn[place] = { rows: cells.map(({ row }) => row), fieldsAt };
  }
  return tableOfLines(services, edition, places, ['Value', 'State', 'Proposed', 'Who', 'Why'], byColumn);
}
