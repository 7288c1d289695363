import type { Table } from '@emend/table';
import { runTask, type TaskInput, type TaskName, type TaskOutput } from './tasks';

/** Where tasks run. Neither the table nor an input may change once it has been handed over. */
export interface Scheduler {
  /** How many tasks it can run at once. */
  readonly threads: number;
  /** Tasks that name one `column` tend to run on one thread. */
  run<Name extends TaskName>(
    name: Name,
    table: Table,
    input: TaskInput<Name>,
    column?: number,
  ): Promise<TaskOutput<Name>>;
}

/** Runs tasks on the calling thread, and lets timers and signals through between them. */
export const inlineScheduler: Scheduler = {
  threads: 1,
  async run<Name extends TaskName>(
    name: Name,
    table: Table,
    input: TaskInput<Name>,
  ): Promise<TaskOutput<Name>> {
    await new Promise((resolve) => setImmediate(resolve));
    return await runTask(name, table, input);
  },
};
