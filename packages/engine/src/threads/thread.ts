import type { Table } from '@emend/table';
import { type SharedTable, viewTable } from './shared-table';
import { runTask, type TaskInput, type TaskName } from './tasks';

export interface TaskMessage {
  readonly name: TaskName;
  readonly table: SharedTable;
  readonly input: TaskInput<TaskName>;
}

/** A thread keeps nothing else between tasks. Two, so that a long run and someone's labelling can take turns. */
const KEPT_TABLES = 2;
let recent: { id: number; view: Table }[] = [];

export default function handle({ name, table, input }: TaskMessage): unknown {
  const entry = recent.find(({ id }) => id === table.id) ?? { id: table.id, view: viewTable(table) };
  recent = [entry, ...recent.filter((other) => other !== entry)].slice(0, KEPT_TABLES);
  return runTask(name, entry.view, input);
}
