import { type Table, textsOf } from '@emend/table';
import type { Scheduler } from '../threads/scheduler';
import { KeptByColumn, type Stages } from '../threads/stages';
import type { ColumnProfile } from './column-profile';
import type { Dependency } from './dependencies';
import { type Surroundings, surroundingsOf } from './surroundings';

/** Profiles the table on first use, and keeps the result. `until` is the progress when that is done. */
export function keptProfile(table: Table, scheduler: Scheduler) {
  const keptProfiles = new KeptByColumn<ColumnProfile>(table.columns.length);
  const keptDependencies = new KeptByColumn<Dependency[]>(table.columns.length);
  const weigh = (column: number) => textsOf(table.columns[column]).length;
  let surroundings: Surroundings[] | undefined;
  return async (stages: Stages, until: number): Promise<readonly Surroundings[]> => {
    const profiles = await keptProfiles.all(
      stages,
      { name: 'Profiling columns', until: until / 3, weigh },
      (column) => scheduler.run('profileColumn', table, { column }),
    );
    const dependencies = await keptDependencies.all(
      stages,
      { name: 'Finding dependencies', until },
      (dependent) => scheduler.run('measureDependencies', table, { dependent, profiles }),
    );
    surroundings ??= surroundingsOf(profiles, dependencies);
    return surroundings;
  };
}
