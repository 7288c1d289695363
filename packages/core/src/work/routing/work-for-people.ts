import { programsIn } from '../jobs/definition';
import type { CellTaskKind } from '../tasks/finish-tasks';
import { CellMap, CellSet } from './cell-map';
import type { DueProgram } from './due-programs';
import type { Need } from './find-needs';

/** The work that jobs want from people now. A cell is listed once for each kind, however many jobs want it. */
export class WorkForPeople {
  /** For each cell and kind, the needs of the jobs that want it. */
  readonly all: Need[][] = [];
  private readonly needs = { repair: new CellMap<Need[]>(), validate: new CellMap<Need[]>() };

  /** Programs go before people, and repair before validation, across all the jobs that are running. */
  constructor(needs: readonly Need[], due: readonly DueProgram[]) {
    // Labels may be days in coming, and other jobs' work must not wait that long.
    const stalled = new Set(due.flatMap(({ job, awaitsLabels }) => (awaitsLabels ? job : [])));
    const isMoving = (job: Need['job']) => job.state === 'running' && !stalled.has(job);
    const cellsAt = (...steps: Need['step'][]) => {
      const cells = new CellSet();
      for (const { job, step, column, row } of needs)
        if (steps.includes(step) && isMoving(job)) cells.set(column.id, row, true);
      return cells;
    };
    const [withPrograms, toRepair] = [cellsAt('program', 'apply'), cellsAt('repair')];
    const detecting = due.filter(
      ({ job, work }) => work === 'detect' && isMoving(job) && programsIn(job.repairers).length > 0,
    );
    for (const need of needs) {
      const { step, column, row } = need;
      if (step !== 'repair' && step !== 'validate') continue;
      const mayChange =
        withPrograms.get(column.id, row) || (step === 'validate' && toRepair.get(column.id, row));
      const maySoonChange = !need.state.vouch && detecting.some(({ job }) => job.cells.get(column.id)?.[row]);
      if (mayChange || maySoonChange) continue;
      const wanting = this.needs[step].get(column.id, row) ?? [];
      if (wanting.push(need) > 1) continue;
      this.needs[step].set(column.id, row, wanting);
      this.all.push(wanting);
    }
  }

  /** One for each job that wants it. */
  of(kind: CellTaskKind, columnId: number, row: number): readonly Need[] {
    return this.needs[kind].get(columnId, row) ?? [];
  }
}
