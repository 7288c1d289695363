import { type ColumnFindings, joinFindings, type LabelledRow, type Table, textsOf } from '@emend/table';
import { emptyBits, setBit } from '@emend/table/bit-set';
import { cleanerOf } from '../clean';
import { partTidyings } from '../findings/part-tidyings';
import { checkLabels, latestLabels } from '../labels/column-labels';
import { givenErrors } from '../labels/given-errors';
import { type Memory, newMemory } from '../memory';
import type { CleanerOptions, ColumnJob, Method, Plan, Planner, RowRequest, Watch } from '../method';
import { Stages } from '../threads/stages';
import type { TaskInput } from '../threads/tasks';
import { type Dissent, reconcile } from './findings/reconcile';
import { drawPool, type SamplingPool } from './sampling-pool';
import { brokenRules, type Survey } from './survey';
import type { ValueProfile } from './values/value-profile';

/** Fixed, whatever the number of threads. */
const STRETCH_CELLS = 100_000;

const boundsOfStretches = (rowCount: number) =>
  Array.from({ length: Math.ceil(rowCount / STRETCH_CELLS) }, (_, index) => ({
    start: index * STRETCH_CELLS,
    end: Math.min(rowCount, (index + 1) * STRETCH_CELLS),
  }));

let surveyCount = 0;

type Brief = Pick<TaskInput<'judgeStretch'>, 'labels' | 'dirtiness' | 'weights' | 'unbacked' | 'overlooked'> &
  Pick<ColumnFindings, 'doubts'>;

/** The joint model as tasks on a scheduler. This class only hands out work: see docs/joint.md. */
class JointPlanner implements Planner<Brief, Dissent[]> {
  private readonly memory: Memory;
  private readonly columns: number[];

  constructor(
    private readonly table: Table,
    private readonly options: CleanerOptions,
  ) {
    this.memory = options.memory ?? newMemory();
    this.columns = table.columns.map((_, column) => column);
  }

  async nextRows(given: readonly LabelledRow[], { count, exclude = [] }: RowRequest, watch?: Watch) {
    const { table } = this;
    const { scheduler, seed } = this.options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(table, given);
    const { survey, pool } = await this.prepare(stages);
    return stages.one({ name: 'Choosing rows', until: 1 }, () =>
      scheduler.run('chooseRows', table, { survey, pool, labels: latestLabels(given), exclude, count, seed }),
    );
  }

  async study(column: number): Promise<void> {
    await this.profile(column);
  }

  async plan(given: readonly LabelledRow[], watch?: Watch): Promise<Plan<Brief, Dissent[]>> {
    const { table, columns } = this;
    const { scheduler } = this.options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(table, given);
    const {
      survey,
      pool: { dirtiness },
    } = await this.prepare(stages);
    const { labels, weights, unbacked, overlooked, doubts } = await stages.one(
      { name: 'Learning from the labels', until: 1 },
      () => scheduler.run('fitModel', table, { survey, dirtiness, labels: latestLabels(given) }),
    );
    return {
      jobs: columns.map((column) => ({
        column,
        reads: columns,
        weight: survey.profiles[column].counts.length,
        brief: {
          labels,
          dirtiness: dirtiness[column],
          weights: weights[column],
          unbacked: unbacked[column],
          overlooked: overlooked[column],
          doubts: doubts[column],
        },
      })),
      gather: (dissents) =>
        reconcile(
          table,
          dissents.map((some = []) => some),
        ),
    };
  }

  async cleanColumn({ column, brief: { doubts, ...brief } }: ColumnJob<Brief>, watch?: Watch) {
    const { table } = this;
    const { scheduler } = this.options;
    const survey = await this.survey(new Stages(scheduler.threads, { signal: watch?.signal }));
    const parts = await new Stages(scheduler.threads, watch).map(
      { name: 'Finding errors and repairs', until: 1 },
      boundsOfStretches(table.rowCount),
      (bounds) => scheduler.run('judgeStretch', table, { survey, column, ...brief, ...bounds }),
    );
    const { flags, proposals } = joinFindings(parts);
    return {
      findings: {
        flags,
        proposals: partTidyings(proposals),
        errorsLeft: parts.reduce((sum, { errorsLeft }) => sum + errorsLeft, 0),
        doubts,
        format: parts[0]?.format,
      },
      notes: parts.flatMap(({ dissents }) => dissents),
    };
  }

  private profile(column: number): Promise<ValueProfile> {
    const { scheduler, columns } = this.options;
    return this.memory.keep(`profile/${column}`, () =>
      scheduler.run('profileValues', this.table, { column, settings: columns?.[column] }),
    );
  }

  private async survey(stages: Stages): Promise<Survey> {
    const { table, memory } = this;
    const { scheduler, columns, references, rules } = this.options;
    const weigh = (column: number) => textsOf(table.columns[column]).length;
    const profiles = await stages.map(
      { name: 'Profiling columns', until: 0.55, weigh },
      this.columns,
      (column) => this.profile(column),
    );
    const relations = await stages.map({ name: 'Finding dependencies', until: 0.8 }, this.columns, (column) =>
      memory.keep(`relations/${column}`, () => scheduler.run('findRelations', table, { column, profiles })),
    );
    return memory.keep('survey', async () => ({
      id: surveyCount++,
      profiles,
      relations,
      shifts: await scheduler.run('findShifts', table, { profiles }),
      columns,
      references,
      rules: rules?.map(({ factor }) => factor),
      broken: rules && brokenRules(table, rules),
      knownErrors: this.knownErrors(),
    }));
  }

  /** All that labels cannot change, done once. */
  private async prepare(stages: Stages): Promise<{ survey: Survey; pool: SamplingPool }> {
    const { table, memory } = this;
    const { scheduler, seed } = this.options;
    const survey = await this.survey(stages);
    const scans = await stages.map({ name: 'Looking for plain errors', until: 0.9 }, this.columns, (column) =>
      memory.keep(`scan/${column}`, () => scheduler.run('scanColumn', table, { survey, column, seed })),
    );
    return { survey, pool: await memory.keep('pool', async () => drawPool(table, survey, scans, seed)) };
  }

  private knownErrors(): Uint32Array[] | undefined {
    const { table } = this;
    const { knownErrors } = this.options;
    if (!knownErrors) return undefined;
    return table.columns.map((_, column) => {
      const bits = emptyBits(table.rowCount);
      for (const row of givenErrors(table, knownErrors[column] ?? [], []).rows) setBit(bits, row);
      return bits;
    });
  }
}

export const joint: Method = {
  rowsToLabel: ({ budget }) => budget,
  readsToStudy: (column) => [column],
  open: (table, options) => cleanerOf(new JointPlanner(table, options), options.scheduler),
};
