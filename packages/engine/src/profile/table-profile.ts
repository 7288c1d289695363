import type { Table } from '@emend/table';
import type { Scheduler } from '../threads/scheduler';
import { KeptByColumn, type Stages } from '../threads/stages';
import type { ColumnProfile } from './column-profile';
import type { Dependency } from './dependencies';

export interface TableProfile {
  readonly profiles: readonly ColumnProfile[];
  /** For each column, what it depends on, strongest first. */
  readonly dependencies: readonly (readonly Dependency[])[];
}

/** Keeps the work on a wide table from growing with the square of its columns after this stage. */
const MAX_DETERMINANTS = 12;

/** Profiles the table on first use, and keeps the result. `until` is the progress when that is done. */
export function keptProfile(table: Table, scheduler: Scheduler) {
  const keptProfiles = new KeptByColumn<ColumnProfile>(table.columns.length);
  const keptDependencies = new KeptByColumn<Dependency[]>(table.columns.length);
  const weigh = (column: number) => table.columns[column].values.length;
  return async (stages: Stages, until: number): Promise<TableProfile> => {
    const profiles = await keptProfiles.all(
      stages,
      { name: 'Profiling columns', until: until / 3, weigh },
      (column) => scheduler.run('profileColumn', table, { column }),
    );
    const dependencies = await keptDependencies.all(
      stages,
      { name: 'Finding dependencies', until },
      async (dependent) =>
        (await scheduler.run('measureDependencies', table, { dependent, profiles })).slice(
          0,
          MAX_DETERMINANTS,
        ),
    );
    return { profiles, dependencies };
  };
}
