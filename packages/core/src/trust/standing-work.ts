import { PERSON_KEY } from '../ledger/factor-sets';
import type { CellState, Entry } from '../ledger/replay';
import type { Services } from '../services/services';
import { readColumn } from '../snapshot/column-snapshot';
import { readHeads } from '../snapshot/head';
import type { Party } from './factors';

export type Standing =
  | { readonly kind: 'repair' | 'kept'; readonly repair: Entry }
  | { readonly kind: 'flag'; readonly repair?: undefined };

/** What of a party's work still stands in a cell. A repair is `kept` if somebody has found it right since. */
function standingIn(state: CellState, party: Party, setIds: ReadonlySet<number>): Standing | null {
  const { write, vouch, proposals, flags } = state;
  const restsOnIt = ({ factorSetId }: Entry) => setIds.has(factorSetId ?? -1);
  // What a person typed is their own, whatever pointed them to the cell.
  const isIts = (repair: Entry) =>
    restsOnIt(repair) &&
    (party.kind === 'person'
      ? PERSON_KEY + repair.personId === party.key
      : repair.personId === null || repair.confidence !== null);
  if (write && isIts(write))
    return { kind: vouch && (vouch !== write || vouch.isVerdict) ? 'kept' : 'repair', repair: write };
  const proposal = proposals.find(isIts);
  if (proposal) return { kind: 'repair', repair: proposal };
  const byPrograms = flags.filter(({ personId }) => personId === null);
  return party.kind !== 'person' && byPrograms.length > 0 && byPrograms.every(restsOnIt)
    ? { kind: 'flag' }
    : null;
}

/** By table, the cells in which a party's work stands, and the test for it. */
export async function findStandingWork(services: Services, datasetId: string, party: Party) {
  const counts = await services.db.workCount.groupBy({
    by: ['columnId', 'factorSetId'],
    where: { factorSet: { factorIds: { hasSome: party.factors.map(({ id }) => id) } } },
  });
  const setIds = new Set(counts.map(({ factorSetId }) => factorSetId));
  const standing = (state: CellState) => standingIn(state, party, setIds);
  const tables = (await readHeads(services.db, datasetId)).map(async (table) => {
    const columns = table.columns.filter(({ id }) => counts.some(({ columnId }) => columnId === id));
    const cells = columns.map(async (column) => {
      const snapshot = await readColumn(services, table, column.id);
      return [...snapshot.decided].flatMap(([row, state]) => {
        const work = standing(state);
        return work ? { column, row, snapshot, state, work } : [];
      });
    });
    return { table, cells: (await Promise.all(cells)).flat() };
  });
  return { standing, tables: await Promise.all(tables) };
}
