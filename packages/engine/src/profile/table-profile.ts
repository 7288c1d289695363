import { type Table, textsOf } from '@emend/table';
import type { Memory } from '../memory';
import type { Scheduler } from '../threads/scheduler';
import type { Stages } from '../threads/stages';
import { batchesOf } from '../width';
import type { ColumnProfile } from './column-profile';
import type { Dependency } from './dependencies';
import { columnsAmong, type Neighbours, neighboursOf, type Surroundings } from './surroundings';

/** Works out each part of a table's profile on first use. */
export class TableProfile {
  private readonly columns: number[];
  private readonly batches: number[][];

  constructor(
    private readonly table: Table,
    private readonly scheduler: Scheduler,
    private readonly memory: Memory,
  ) {
    this.columns = table.columns.map((_, column) => column);
    this.batches = batchesOf(table.columns.length);
  }

  private of(column: number): Promise<ColumnProfile> {
    return this.memory.keep(`profile/${column}`, () =>
      this.scheduler.run('profileColumn', this.table, { column }),
    );
  }

  private dependenciesIn(dependents: readonly number[]): Promise<Dependency[][]> {
    const { table, scheduler, memory } = this;
    return memory.share(`dependencies/from/${dependents[0]}`, async () => {
      const profiles = await Promise.all(this.columns.map((column) => this.of(column)));
      return scheduler.run('measureDependencies', table, { dependents, profiles });
    });
  }

  /** Reads every column. */
  async dependenciesOf(dependent: number): Promise<Dependency[]> {
    const batch = this.batches.find((columns) => columns.includes(dependent)) as number[];
    return (await this.dependenciesIn(batch))[dependent - batch[0]];
  }

  /** For each column. `until` is the progress when that is done. */
  async neighbours(stages: Stages, until: number): Promise<readonly Neighbours[]> {
    const weigh = ([column]: number[]) => textsOf(this.table.columns[column]).length;
    const dependencies = await stages.map(
      { name: 'Finding dependencies', until, weigh },
      this.batches,
      (batch) => this.dependenciesIn(batch),
    );
    return this.memory.keep('neighbours', async () => neighboursOf(dependencies.flat()));
  }

  /** Reads only the columns among them. */
  async surroundings(neighbours: Neighbours): Promise<Surroundings> {
    const near = columnsAmong(neighbours).map(async (column) => [column, await this.of(column)] as const);
    return { ...neighbours, profiles: Object.fromEntries(await Promise.all(near)) };
  }
}
