import { type Table, textsOf } from '@emend/table';
import type { Watch } from '../method';
import type { Scheduler } from '../threads/scheduler';
import { KeptByColumn, Stages } from '../threads/stages';
import type { PairAnswer, RowPair } from './answers';
import type { Duplicates } from './matches';
import type { Pairs } from './pairs';
import type { PlainColumn } from './plain-column';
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

/** Rows in one task: few enough that an abort is soon noticed, and enough to repay the room that it works in. */
const MIN_STRETCH = 1000;
const MAX_STRETCHES = 48;

/** Returns at once. Rows are compared on first use, and the comparisons are kept. */
export function openFinder(table: Table, { seed, scheduler, ignoredColumns = [] }: FinderOptions): Finder {
  for (const column of ignoredColumns) checkIndex(column, table.columns.length, 'column');
  const stretch = Math.max(MIN_STRETCH, Math.ceil(table.rowCount / MAX_STRETCHES));
  const startWork = () => ({
    plain: new KeptByColumn<PlainColumn | undefined>(table.columns.length),
    records: new KeptByColumn<Records>(1),
    stretches: new KeptByColumn<Pairs>(Math.ceil(table.rowCount / stretch)),
    survey: new KeptByColumn<Survey>(1),
  });
  let kept = startWork();
  let surveyed: Survey | undefined;

  async function compareRows(stages: Stages): Promise<Survey> {
    const work = kept;
    const weigh = (column: number) => textsOf(table.columns[column]).length;
    const plain = await work.plain.all(
      stages,
      { name: 'Reading values', until: 0.1, weigh },
      async (column) =>
        ignoredColumns.includes(column) ? undefined : scheduler.run('readPlainColumn', table, { column }),
    );
    const [records] = await work.records.all(stages, { name: 'Indexing rows', until: 0.4 }, () =>
      scheduler.run('indexRecords', table, { plain }),
    );
    const stretches = await work.stretches.all(stages, { name: 'Comparing rows', until: 0.85 }, (index) =>
      scheduler.run('compareStretch', table, {
        records,
        from: index * stretch,
        to: Math.min(table.rowCount, (index + 1) * stretch),
      }),
    );
    const [found] = await work.survey.all(stages, { name: 'Weighing columns', until: 0.9 }, () =>
      scheduler.run('surveyPairs', table, { records, stretches }),
    );
    // The index is many times the size of the comparisons, and is not needed again.
    kept = startWork();
    return found;
  }

  async function prepare(answers: readonly PairAnswer[], watch?: Watch) {
    for (const { rows } of answers) {
      for (const row of rows) checkIndex(row, table.rowCount, 'row');
      if (rows[0] === rows[1]) throw new RangeError(`An answer pairs row ${rows[0]} with itself`);
    }
    const stages = new Stages(scheduler.threads, watch);
    surveyed ??= await compareRows(stages);
    return { stages, survey: surveyed };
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
