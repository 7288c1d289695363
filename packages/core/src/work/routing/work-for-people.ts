import { programsIn } from '../jobs/definition';
import type { CellTaskKind } from '../tasks/finish-tasks';
import type { DueProgram } from './due-programs';
import type { Need } from './find-needs';

const cellKey = ({ column, row }: Need) => `${column.id}/${row}`;

/** The work that jobs want from people now. A cell is listed once for each kind, however many jobs want it. */
export class WorkForPeople {
  private readonly needs = new Map<string, Need[]>();

  /** Programs go before people, and repair before validation, across all the jobs that are running. */
  constructor(needs: readonly Need[], due: readonly DueProgram[]) {
    // Labels may be days in coming, and other jobs' work must not wait that long.
    const stalled = new Set(due.flatMap(({ job, awaitsLabels }) => (awaitsLabels ? job : [])));
    const isMoving = (job: Need['job']) => job.state === 'running' && !stalled.has(job);
    const cellsAt = (...steps: Need['step'][]) =>
      new Set(needs.filter(({ job, step }) => isMoving(job) && steps.includes(step)).map(cellKey));
    const [withPrograms, toRepair] = [cellsAt('program', 'apply'), cellsAt('repair')];
    const detecting = due.filter(
      ({ job, work }) => work === 'detect' && isMoving(job) && programsIn(job.repairers).length > 0,
    );
    for (const need of needs) {
      const { step, column, row } = need;
      if (step !== 'repair' && step !== 'validate') continue;
      const cell = cellKey(need);
      const mayChange = withPrograms.has(cell) || (step === 'validate' && toRepair.has(cell));
      const maySoonChange = !need.state.vouch && detecting.some(({ job }) => job.cells.get(column.id)?.[row]);
      if (mayChange || maySoonChange) continue;
      this.needs.set(`${step}/${cell}`, [...this.of(step, column.id, row), need]);
    }
  }

  /** One for each job that wants it. */
  of(kind: CellTaskKind, columnId: number, row: number): readonly Need[] {
    return this.needs.get(`${kind}/${columnId}/${row}`) ?? [];
  }

  /** For each cell and kind, the needs of the jobs that want it. */
  all(): Need[][] {
    return [...this.needs.values()];
  }
}
