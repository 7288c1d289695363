import { z } from 'zod';
import type { OutsideAgent, Run } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { type AgentInput, readAgentInput } from '../agents/agent-input';
import { tasksOf } from './task-runs';

/** A column that a task shows. Its masks have one byte a row. */
interface ShownColumn {
  readonly id: number;
  readonly position: number;
  readonly inJob: Uint8Array;
  readonly asked: Uint8Array;
}

/** All that an agent may see of a task that it has in hand. */
export interface OpenTask {
  readonly input: AgentInput;
  readonly columns: readonly ShownColumn[];
}

/** Another agent's task is as unknown as one that does not exist. */
export async function findTask({ db }: Services, agent: OutsideAgent, id: string): Promise<Run> {
  const run =
    z.uuid().safeParse(id).success && (await db.run.findFirst({ where: { id, ...tasksOf(agent) } }));
  if (!run) throw new Refusal('notFound', 'This agent has no such task.');
  return run;
}

export function notInHand({ state, error }: Run): Refusal {
  const why = {
    queued: 'This task has not been claimed.',
    running: 'This task has started afresh. Claim it again.',
    succeeded: 'This task has already been answered.',
    failed: `This task has ended. ${error}`,
    cancelled: 'This task’s job has been cancelled.',
  };
  return new Refusal('conflict', why[state]);
}

/** Whether a column has been hidden or shown since the task was claimed. */
export const sightHasChanged = async (db: Transaction, { tableId, version }: Run): Promise<boolean> =>
  (await db.column.count({ where: { tableId: tableId as string, hiddenSince: { gt: version as number } } })) >
  0;

export const sightChanged = () =>
  new Refusal('conflict', 'The table’s hidden columns have changed. Claim this task again.');

/** What the agent has read may now be hidden, and its reasons could quote that. So the task starts again. */
export async function restartTask({ db }: Services, { id, attempt }: Run): Promise<void> {
  await db.run.updateMany({
    where: { id, attempt, state: 'running' },
    data: { state: 'queued', createdAt: new Date(), startedAt: null, leaseUntil: null, stage: null },
  });
}

function shownColumns({ table, job, view }: AgentInput): ShownColumn[] {
  return table.columns.flatMap(({ id, hiddenFrom }, position) => {
    const inJob = job.cells.get(id);
    if (!inJob || hiddenFrom.length > 0) return [];
    const asked = new Uint8Array(inJob.length);
    for (const row of view.cells[position]) asked[row] = inJob[row];
    return { id, position, inJob, asked };
  });
}

/** The table as it was when the task was claimed, so that its pages fit together. */
export function readTask(services: Services, run: Run): Promise<OpenTask> {
  return services.cache.load(`outside-task/${run.id}/${run.attempt}`, async () => {
    const input = await readAgentInput(services, run);
    // It keeps a snapshot's codes alive, and has a list and a mask of its own.
    const bytes = 13 * input.table.rowCount * input.table.columns.length;
    return { value: { input, columns: shownColumns(input) }, bytes };
  });
}

export async function openTask(services: Services, run: Run): Promise<OpenTask> {
  if (run.state !== 'running') throw notInHand(run);
  if (await sightHasChanged(services.db, run)) {
    await restartTask(services, run);
    throw sightChanged();
  }
  return readTask(services, run);
}
