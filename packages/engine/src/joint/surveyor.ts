import { type Table, textsOf } from '@emend/table';
import { emptyBits, setBit } from '@emend/table/bit-set';
import { sharedWords } from '@emend/table/shared-memory';
import { givenErrors } from '../labels/given-errors';
import { type Memory, newMemory } from '../memory';
import type { CleanerOptions } from '../method';
import type { Stages } from '../threads/stages';
import type { TaskOutput } from '../threads/tasks';
import { batchesOf } from '../width';
import { countsOf } from './context/column-counts';
import { dependentsOf } from './context/consequences';
import { type ColumnScan, drawPool, type SamplingPool } from './sampling-pool';
import { type ColumnSurvey, columnsRead, type Survey, type Ties } from './survey';
import type { ValueProfile } from './values/value-profile';
import type { ValueSummary } from './values/value-summary';

let idCount = 0;

/** Works out what labels cannot change, each part on first use. */
export class Surveyor {
  private readonly memory: Memory;
  private readonly columns: number[];

  constructor(
    private readonly table: Table,
    private readonly options: CleanerOptions,
  ) {
    this.memory = options.memory ?? newMemory();
    this.columns = table.columns.map((_, column) => column);
  }

  summary(column: number): Promise<ValueSummary> {
    const { scheduler, columns } = this.options;
    return this.memory.share(`summary/${column}`, () =>
      scheduler.run('summariseValues', this.table, { column, settings: columns?.[column] }),
    );
  }

  private profile(column: number): Promise<ValueProfile> {
    return this.memory.keep(`profile/${column}`, async () => {
      const input = { id: idCount++, column, summary: await this.summary(column) };
      return this.options.scheduler.run('profileValues', this.table, input);
    });
  }

  /** Reads only the columns that the ties name. */
  column(column: number, ties: Ties): Promise<ColumnSurvey> {
    return this.memory.keep(`survey/${column}`, async () => {
      const profiles = columnsRead(column, ties).map(async (read) => [read, await this.profile(read)]);
      return {
        id: idCount++,
        column,
        ties,
        profiles: Object.fromEntries(await Promise.all(profiles)),
        settings: this.options.columns?.[column],
        references: ties.subjects.length > 0 ? this.options.references : undefined,
        broken: this.brokenRules(column),
        knownErrors: this.knownErrors(column),
      };
    });
  }

  /** Reads every column. */
  async related(stages: Stages): Promise<{ survey: Survey; shifts: TaskOutput<'findShifts'> }> {
    const { table, memory, columns } = this;
    const { scheduler, references } = this.options;
    const weigh = (column: number) => textsOf(table.columns[column]).length;
    const profiles = await stages.map({ name: 'Profiling columns', until: 0.5, weigh }, columns, (column) =>
      this.profile(column),
    );
    const [shifts, batches] = await Promise.all([
      memory.share('shifts', () => scheduler.run('findShifts', table, { profiles })),
      stages.map({ name: 'Finding dependencies', until: 0.6 }, batchesOf(columns.length), (batch) =>
        memory.share(`relations/from/${batch[0]}`, () =>
          scheduler.run('findRelations', table, {
            columns: batch,
            profiles: profiles.map(countsOf),
            references,
          }),
        ),
      ),
    ]);
    const relations = batches.flat();
    const dependents = dependentsOf(relations.map(({ determinants }) => determinants));
    const survey = await Promise.all(
      relations.map((found, column) =>
        this.column(column, { ...found, dependents: dependents[column], shifted: shifts.cells[column] }),
      ),
    );
    return { survey, shifts };
  }

  scan(survey: ColumnSurvey): Promise<ColumnScan> {
    const { scheduler, seed } = this.options;
    return this.memory.share(`scan/${survey.column}`, () =>
      scheduler.run('scanColumn', this.table, { survey, seed }),
    );
  }

  /** Reads every column. */
  async whole(stages: Stages): Promise<{ survey: Survey; pool: SamplingPool }> {
    const { table, memory } = this;
    const { seed } = this.options;
    const { survey, shifts } = await this.related(stages);
    const scans = await stages.map({ name: 'Looking for plain errors', until: 0.9 }, survey, (own) =>
      this.scan(own),
    );
    return { survey, pool: await memory.keep('pool', async () => drawPool(table, shifts.rows, scans, seed)) };
  }

  private brokenRules(column: number): ColumnSurvey['broken'] {
    const { rules = [] } = this.options;
    if (rules.every(({ broken }) => !broken[column]?.length)) return undefined;
    const firsts = sharedWords(this.table.rowCount);
    rules.forEach(({ broken }, at) => {
      for (const row of broken[column] ?? []) firsts[row] ||= at + 1;
    });
    return { rules: rules.map(({ factor }) => factor), firsts };
  }

  private knownErrors(column: number): Uint32Array | undefined {
    const { knownErrors } = this.options;
    if (!knownErrors) return undefined;
    const bits = emptyBits(this.table.rowCount);
    for (const row of givenErrors(this.table, knownErrors[column] ?? [], []).rows) setBit(bits, row);
    return bits;
  }
}
