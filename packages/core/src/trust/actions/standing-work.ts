import { valueAt } from '@emend/table';
import { inTurns } from '@emend/table/explore';
import type { Source } from '../../cleaning/factors/sources';
import { PERSON_KEY } from '../../ledger/factor-sets';
import { type CellState, type Entry, replayCell, takenBackIn } from '../../ledger/replay';
import { type ColumnSnapshot, readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import { isFoundRight } from '../../ledger/subject';
import type { Services } from '../../platform/services/services';
import { type ColumnHead, readHeads } from '../../platform/table/head';

/** What of a source's work still stands in a cell. */
export interface Standing {
  /** To take back: its writes, even under later work, and the proposals and flags that would be open without them. */
  readonly repairs: readonly Entry[];
  readonly flags: readonly Entry[];
  /** The cell's value once they are. */
  readonly restored: string;
  /** The value is its repair, which stays because somebody has found it right. */
  readonly isKept: boolean;
}

function standingIn(
  imported: string,
  state: CellState,
  source: Source,
  setIds: ReadonlySet<number>,
): Standing | null {
  const { write, history } = state;
  const restsOnIt = ({ factorSetId }: Entry) => setIds.has(factorSetId ?? -1);
  if (!history.some(restsOnIt)) return null;
  // What a person typed is their own, whatever pointed them to the cell. A person's reports stay.
  const isIts = (entry: Entry) =>
    restsOnIt(entry) &&
    (source.kind === 'person'
      ? PERSON_KEY + entry.personId === source.key && entry.kind !== 'flagged'
      : entry.personId === null || (entry.kind !== 'flagged' && entry.confidence !== null));
  const isTakenBack = takenBackIn(history);
  // A person's word for their own repair does not save it.
  const byOthers = history.filter(({ personId }) => PERSON_KEY + personId !== source.key);
  const writes = history.filter(
    (entry) =>
      entry.kind === 'applied' &&
      isIts(entry) &&
      !isTakenBack(entry) &&
      !isFoundRight({ history: byOthers }, entry),
  );
  const withdraws = writes.map(({ version }) => version);
  const without =
    writes.length === 0
      ? state
      : replayCell(imported, [...history, { ...writes[0], kind: 'withdrawn', withdraws }]);
  const [repairs, flags] = [[...writes, ...without.proposals.filter(isIts)], without.flags.filter(isIts)];
  const isKept = write !== undefined && isIts(write) && !writes.includes(write);
  return isKept || repairs.length + flags.length > 0
    ? { repairs, flags, restored: without.value, isKept }
    : null;
}

/** By table, the cells in which a source's work stands, and the test for it. */
export async function findStandingWork(services: Services, datasetId: string, source: Source) {
  const counts = await services.db.workCount.groupBy({
    by: ['columnId', 'factorSetId'],
    where: { factorSet: { factorIds: { hasSome: source.factors.map(({ id }) => id) } } },
  });
  const setIds = new Set(counts.map(({ factorSetId }) => factorSetId));
  const standing = (snapshot: ColumnSnapshot, row: number, state: CellState) =>
    standingIn(valueAt(snapshot.imported, row), state, source, setIds);
  const tables = (await readHeads(services, datasetId)).map(async (table) => {
    const columns = table.columns.filter(({ id }) => counts.some(({ columnId }) => columnId === id));
    const cells = columns.map(async (column) => {
      const snapshot = await readColumn(services, table, column.id);
      // A row that has left may come back.
      const rows = [...snapshot.decided.keys(), ...snapshot.departed.keys()];
      const found: {
        column: ColumnHead;
        row: number;
        snapshot: ColumnSnapshot;
        state: CellState;
        work: Standing;
      }[] = [];
      await inTurns(0, rows.length, (start, end) => {
        for (const row of rows.slice(start, end)) {
          const state = stateAt(snapshot, row);
          const work = standing(snapshot, row, state);
          if (work) found.push({ column, row, snapshot, state, work });
        }
      });
      return found;
    });
    return { table, cells: (await Promise.all(cells)).flat() };
  });
  return { standing, tables: await Promise.all(tables) };
}
