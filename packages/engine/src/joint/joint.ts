import { type ColumnFindings, joinFindings, type LabelledRow, type Table, textsOf } from '@emend/table';
import { emptyBits, setBit } from '@emend/table/bit-set';
import { partTidyings } from '../findings/part-tidyings';
import { checkLabels, latestLabels } from '../labels/column-labels';
import { givenErrors } from '../labels/given-errors';
import type { Cleaner, CleanerOptions, Method, RowRequest, Watch } from '../method';
import { KeptByColumn, Stages } from '../threads/stages';
import { reconcile } from './findings/reconcile';
import { type ColumnScan, drawPool, type SamplingPool } from './sampling-pool';
import { brokenRules, type Relations, type Survey } from './survey';
import type { ValueProfile } from './values/value-profile';

/** Fixed, whatever the number of threads. */
const STRETCH_CELLS = 100_000;

const boundsOfStretches = (rowCount: number) =>
  Array.from({ length: Math.ceil(rowCount / STRETCH_CELLS) }, (_, index) => ({
    start: index * STRETCH_CELLS,
    end: Math.min(rowCount, (index + 1) * STRETCH_CELLS),
  }));

let surveyCount = 0;

/** The joint model as tasks on a scheduler. This class only hands out work: see docs/joint.md. */
class JointCleaner implements Cleaner {
  private readonly id = surveyCount++;
  private readonly profiles: KeptByColumn<ValueProfile>;
  private readonly relations: KeptByColumn<Relations>;
  private readonly scans: KeptByColumn<ColumnScan>;
  private readonly shifts = new KeptByColumn<Uint32Array>(1);
  private surveyed?: Survey;
  private pool?: SamplingPool;

  constructor(
    private readonly table: Table,
    private readonly options: CleanerOptions,
  ) {
    this.profiles = new KeptByColumn(table.columns.length);
    this.relations = new KeptByColumn(table.columns.length);
    this.scans = new KeptByColumn(table.columns.length);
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

  async clean(given: readonly LabelledRow[], watch?: Watch): Promise<ColumnFindings[]> {
    const { table } = this;
    const { scheduler } = this.options;
    const stages = new Stages(scheduler.threads, watch);
    checkLabels(table, given);
    const {
      survey,
      pool: { dirtiness },
    } = await this.prepare(stages);
    const { labels, weights, unbacked, overlooked, doubts } = await stages.one(
      { name: 'Learning from the labels', until: 0.55 },
      () => scheduler.run('fitModel', table, { survey, dirtiness, labels: latestLabels(given) }),
    );
    const stretches = table.columns.flatMap((_, column) =>
      boundsOfStretches(table.rowCount).map((bounds) => ({
        survey,
        labels,
        column,
        dirtiness: dirtiness[column],
        weights: weights[column],
        unbacked: unbacked[column],
        overlooked: overlooked[column],
        ...bounds,
      })),
    );
    const judged = await stages.map(
      {
        name: 'Finding errors and repairs',
        until: 1,
        weigh: ({ column }) => survey.profiles[column].counts.length,
      },
      stretches,
      (stretch) => scheduler.run('judgeStretch', table, stretch),
    );
    const byColumn = table.columns.map((_, column) =>
      judged.filter((_, index) => stretches[index].column === column),
    );
    const findings = byColumn.map((parts, column) => {
      const { flags, proposals } = joinFindings(parts);
      return {
        flags,
        proposals: partTidyings(proposals),
        errorsLeft: parts.reduce((sum, { errorsLeft }) => sum + errorsLeft, 0),
        doubts: doubts[column],
        format: parts[0]?.format,
      };
    });
    return reconcile(
      table,
      findings,
      byColumn.map((parts) => parts.flatMap(({ dissents }) => dissents)),
    );
  }

  /** All that labels cannot change, done once. */
  private async prepare(stages: Stages): Promise<{ survey: Survey; pool: SamplingPool }> {
    const { table, id } = this;
    const { scheduler, seed, columns, references, rules } = this.options;
    const weigh = (column: number) => textsOf(table.columns[column]).length;
    const profiles = await this.profiles.all(
      stages,
      { name: 'Profiling columns', until: 0.3, weigh },
      (column) => scheduler.run('profileValues', table, { column, settings: columns?.[column] }),
    );
    const relations = await this.relations.all(
      stages,
      { name: 'Finding dependencies', until: 0.45 },
      (column) => scheduler.run('findRelations', table, { column, profiles }),
    );
    const shifts = await this.shifts.one(0, () => scheduler.run('findShifts', table, { profiles }));
    this.surveyed ??= {
      id,
      profiles,
      relations,
      shifts,
      columns,
      references,
      rules: rules?.map(({ factor }) => factor),
      broken: rules && brokenRules(table, rules),
      knownErrors: this.knownErrors(),
    };
    const survey = this.surveyed;
    const scans = await this.scans.all(stages, { name: 'Looking for plain errors', until: 0.5 }, (column) =>
      scheduler.run('scanColumn', table, { survey, column, seed }),
    );
    this.pool ??= drawPool(table, survey, scans, seed);
    return { survey, pool: this.pool };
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
  open: (table, options) => new JointCleaner(table, options),
};
