import type { Table } from '@emend/table';
import { figure } from '@emend/text';
import type { Watch } from '../method';
import type { Scheduler } from '../threads/scheduler';
import { KeptByColumn, Stages } from '../threads/stages';
import type { PairAnswer, RowPair } from './answers';
import type { Duplicates } from './matches';
import type { Pairs } from './pairs';
import type { Records } from './records';
import type { Survey } from './survey';

export interface FinderOptions {
  readonly seed: number;
  readonly scheduler: Scheduler;
  /** Columns that are never evidence, such as an id. */
  readonly ignoredColumns?: readonly number[];
}

/**
 * The search for duplicates in one table. Each result depends only on the table, the options and the answers given
 * to that call, oldest first: never on earlier calls or on the number of threads. Calls may overlap.
 */
export interface Finder {
  /**
   * The pairs most worth asking about, with no row in two of them. None has been answered, or follows from the
   * answers. Fewer when the likely pairs run out.
   */
  nextPairs(answers: readonly PairAnswer[], count: number, watch?: Watch): Promise<RowPair[]>;
  /** Answers stand: a `same` pair is in one cluster, and a `different` pair is not. */
  find(answers: readonly PairAnswer[], watch?: Watch): Promise<Duplicates>;
}

/** The index is held in memory, at some hundreds of bytes a cell. */
export const MAX_FINDER_CELLS = 5_000_000;

/** Rows in one task: few enough that an abort is soon noticed. */
const STRETCH = 1000;

/** Returns at once. Rows are compared on first use, and the comparisons are kept. */
export function openFinder(table: Table, { seed, scheduler, ignoredColumns = [] }: FinderOptions): Finder {
  if (table.rowCount * table.columns.length > MAX_FINDER_CELLS) {
    throw new RangeError(`Duplicates can be found only in tables of up to ${figure(MAX_FINDER_CELLS)} cells`);
  }
  for (const column of ignoredColumns) checkIndex(column, table.columns.length, 'column');
  const keptRecords = new KeptByColumn<Records>(1);
  const keptStretches = new KeptByColumn<Pairs>(Math.ceil(table.rowCount / STRETCH));
  const keptSurvey = new KeptByColumn<Survey>(1);

  async function prepare(answers: readonly PairAnswer[], watch?: Watch) {
    for (const { rows } of answers) {
      for (const row of rows) checkIndex(row, table.rowCount, 'row');
      if (rows[0] === rows[1]) throw new RangeError(`An answer pairs row ${rows[0]} with itself`);
    }
    const stages = new Stages(scheduler.threads, watch);
    const [records] = await keptRecords.all(stages, { name: 'Indexing rows', until: 0.25 }, () =>
      scheduler.run('indexRecords', table, { ignoredColumns }),
    );
    const stretches = await keptStretches.all(stages, { name: 'Comparing rows', until: 0.85 }, (index) =>
      scheduler.run('compareStretch', table, {
        records,
        from: index * STRETCH,
        to: Math.min(table.rowCount, (index + 1) * STRETCH),
      }),
    );
    const [survey] = await keptSurvey.all(stages, { name: 'Weighing columns', until: 0.9 }, () =>
      scheduler.run('surveyPairs', table, { records, stretches }),
    );
    return { stages, survey };
  }

  return {
    async nextPairs(answers, count, watch) {
      const { stages, survey } = await prepare(answers, watch);
      return stages.one({ name: 'Choosing pairs', until: 1 }, () =>
        scheduler.run('choosePairs', table, { survey, answers, count, seed }),
      );
    },
    async find(answers, watch) {
      const { stages, survey } = await prepare(answers, watch);
      return stages.one({ name: 'Grouping duplicates', until: 1 }, () =>
        scheduler.run('findMatches', table, { survey, answers }),
      );
    },
  };
}

function checkIndex(index: number, count: number, noun: string): void {
  if (!Number.isInteger(index) || index < 0 || index >= count) {
    throw new RangeError(`The table has no ${noun} ${index}`);
  }
}
