import { joinFindings, type LabelledRow, type Table } from '@emend/table';
import { cleanerOf } from '../clean';
import { partTidyings } from '../findings/part-tidyings';
import { checkLabels, latestLabels } from '../labels/column-labels';
import type { CleanerOptions, ColumnJob, Method, Plan, Planner, RowRequest, Watch } from '../method';
import { Stages } from '../threads/stages';
import type { ColumnModel } from './findings/fit-model';
import { type Dissents, reconcile } from './findings/reconcile';
import { surveyOfRound } from './sampler';
import { columnsRead, type Ties } from './survey';
import { Surveyor } from './surveyor';

/** Fixed, whatever the number of threads. */
const STRETCH_CELLS = 50_000;

const boundsOfStretches = (rowCount: number) =>
  Array.from({ length: Math.ceil(rowCount / STRETCH_CELLS) }, (_, index) => ({
    start: index * STRETCH_CELLS,
    end: Math.min(rowCount, (index + 1) * STRETCH_CELLS),
  }));

interface Brief {
  readonly ties: Ties;
  readonly model: ColumnModel;
}

/** The joint model as tasks on a scheduler. This class only hands out work: see docs/joint.md. */
class JointPlanner implements Planner<Brief, Dissents[], Ties | undefined> {
  private readonly surveyor: Surveyor;

  constructor(
    private readonly table: Table,
    private readonly options: CleanerOptions,
  ) {
    this.surveyor = new Surveyor(table, options);
  }

  async nextRows(given: readonly LabelledRow[], { count, exclude = [] }: RowRequest, watch?: Watch) {
    const { table } = this;
    const { scheduler, seed } = this.options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(table, given);
    const { survey, pool } = await this.surveyor.whole(stages);
    const labels = latestLabels(given);
    const round = surveyOfRound(survey, pool, labels, seed);
    return stages.one({ name: 'Choosing rows', until: 1 }, () =>
      scheduler.run('chooseRows', table, { survey: round, pool, labels, exclude, count, seed }),
    );
  }

  /** Each column's summary, and then its scan. */
  async studies(round: number, watch?: Watch): Promise<ColumnJob<Ties | undefined>[]> {
    if (round === 0)
      return this.table.columns.map((_, column) => ({
        column,
        reads: [column],
        weight: 0,
        brief: undefined,
      }));
    if (round > 1) return [];
    const { survey } = await this.surveyor.related(new Stages(this.options.scheduler.threads, watch));
    return survey.map(({ column, ties, profiles }) => ({
      column,
      reads: columnsRead(column, ties),
      weight: profiles[column].counts.length,
      brief: ties,
    }));
  }

  async study({ column, brief: ties }: ColumnJob<Ties | undefined>): Promise<void> {
    const { surveyor } = this;
    await (ties ? surveyor.scan(await surveyor.column(column, ties)) : surveyor.summary(column));
  }

  async plan(given: readonly LabelledRow[], watch?: Watch): Promise<Plan<Brief, Dissents[]>> {
    const { table } = this;
    const { scheduler } = this.options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(table, given);
    const { survey, pool } = await this.surveyor.whole(stages);
    const models = await stages.one({ name: 'Learning from the labels', until: 1 }, () =>
      scheduler.run('fitModel', table, { survey, dirtiness: pool.dirtiness, labels: latestLabels(given) }),
    );
    return {
      jobs: survey.map(({ column, ties, profiles }) => ({
        column,
        reads: [...new Set([...columnsRead(column, ties), models[column].trust?.column ?? column])],
        weight: profiles[column].counts.length,
        brief: { ties, model: models[column] },
      })),
      gather: (dissents) =>
        reconcile(
          table,
          dissents.map((some = []) => some),
        ),
    };
  }

  async cleanColumn({ column, brief: { ties, model } }: ColumnJob<Brief>, watch?: Watch) {
    const { table } = this;
    const { scheduler } = this.options;
    const survey = await this.surveyor.column(column, ties);
    const parts = await new Stages(scheduler.threads, watch).map(
      { name: 'Finding errors and repairs', until: 1 },
      boundsOfStretches(table.rowCount),
      (bounds) => scheduler.run('judgeStretch', table, { survey, model, ...bounds }, column),
    );
    const { flags, proposals } = joinFindings(parts);
    return {
      findings: {
        flags,
        proposals: partTidyings(proposals),
        errorsLeft: parts.reduce((sum, { errorsLeft }) => sum + errorsLeft, 0),
        doubts: model.doubts,
        format: parts[0]?.format,
      },
      notes: parts.flatMap(({ dissents }) => dissents),
    };
  }
}

export const joint: Method = {
  rowsToLabel: ({ budget }) => budget,
  open: (table, options) => cleanerOf(new JointPlanner(table, options), options.scheduler),
};
