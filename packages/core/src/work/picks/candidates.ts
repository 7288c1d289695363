import { mayBeAsked } from '@emend/policy';
import { readColumnView } from '../../cleaning/findings/column-view';
import { runIdAt } from '../../cleaning/findings/run-at';
import { readFactors } from '../../ledger/factor-sets';
import type { CellState } from '../../ledger/replay';
import { type ColumnSnapshot, stateAt } from '../../ledger/snapshot/column-snapshot';
import { subjectOf } from '../../ledger/subject';
import type { Services } from '../../platform/services/services';
import type { ColumnHead, TableHead } from '../../platform/table/head';
import type { DatasetState } from '../routing/find-needs';
import type { LiveJob } from '../routing/live-jobs';
import { candidatesFor } from '../routing/roster';
import type { Sampling } from './sampling';

export interface JobColumn {
  readonly table: TableHead;
  readonly column: ColumnHead;
  readonly snapshot: ColumnSnapshot;
}

/** A cell that a verdict could be spent on. */
export interface Candidate {
  readonly place: JobColumn;
  readonly row: number;
  readonly isRepair: boolean;
  readonly factorIds: readonly number[];
  readonly confidence: number;
  /** One of the job's validators may be asked about it. */
  readonly hasJudge: boolean;
}

/** Its repair or proposals, and everything that has ever flagged it. */
const entriesBehind = ({ write, proposals, history }: CellState) => [
  ...(write ? [write] : []),
  ...proposals,
  ...history.filter(({ kind }) => kind === 'flagged'),
];

function isWorthAsking({ strategy }: Sampling, state: CellState): boolean {
  const { write, proposals, flags, approval, verdict, history } = state;
  if (strategy === 'second') return history.some(({ isVerdict }) => isVerdict);
  if (strategy === 'again') return write !== undefined;
  const isJudged = (approval?.isVerdict && flags.length === 0) || verdict === 'wrong';
  return !isJudged && (write !== undefined || proposals.length > 0 || flags.length > 0);
}

/** The job's cells that suit its strategy, and that it has not picked. */
export async function findCandidates(
  services: Services,
  { roster }: DatasetState,
  job: LiveJob & { sampling: Sampling },
  places: readonly JobColumn[],
): Promise<Candidate[]> {
  const validators = candidatesFor(roster, job.validators, 'validate');
  const found: Candidate[][] = [];
  for (const place of places) {
    const { table, column, snapshot } = place;
    const isFree = (row: number) => job.cells.get(column.id)?.[row] && !job.picks.get(column.id)?.has(row);
    const hasJudge = (row: number) => {
      const { authors } = subjectOf(snapshot, row, stateAt(snapshot, row));
      return validators.some((person) => !authors.includes(person.id) && mayBeAsked(person, column.id, row));
    };
    const cells = [...snapshot.decided].filter(
      ([row, state]) => isWorthAsking(job.sampling, state) && isFree(row),
    );
    const factorsOf = await readFactors(
      services.db,
      cells.flatMap(([, state]) => entriesBehind(state)),
    );
    found.push(
      cells.map(([row, state]) => {
        const entries = entriesBehind(state);
        const factorIds = [...new Set(entries.flatMap(factorsOf).map(({ id }) => id))];
        const isRepair = state.write !== undefined || state.proposals.length > 0;
        return {
          place,
          row,
          isRepair,
          factorIds,
          confidence: entries[0]?.confidence ?? 1,
          hasJudge: hasJudge(row),
        };
      }),
    );
    if (job.sampling.strategy !== 'doubtful') continue;
    // The table's own method learns from each verdict, and so has new doubts each time.
    const view = await readColumnView(services, table, await runIdAt(services, table), column.id);
    const { flags } = view.findings;
    const doubts = flags.where((at) => !snapshot.decided.has(flags.rows[at]) && isFree(flags.rows[at]));
    found.push(
      Array.from(doubts.rows, (row, at) => ({
        place,
        row,
        confidence: doubts.confidences[at],
        isRepair: true,
        factorIds: [],
        hasJudge: hasJudge(row),
      })),
    );
  }
  return found.flat();
}
