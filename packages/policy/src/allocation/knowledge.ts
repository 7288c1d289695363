import type { Candidate, Knowledge, Obstacle, Work } from './types';

export const declaredFor = (person: Candidate, column: number) =>
  person.knowledge.filter(({ columns }) => columns.includes(column));
export const isOpenToAll = (person: Candidate) => person.isNamed || person.knowledge.length === 0;

function coversRow(declared: readonly Knowledge[], row: number): boolean {
  for (const { rows } of declared) if (!rows || rows[row]) return true;
  return false;
}

export function hasDeclared(person: Candidate, { column, rows }: Work): boolean {
  const declared = declaredFor(person, column);
  return declared.length > 0 && rows.every((row) => coversRow(declared, row));
}

/** `hasDeclared` for many tasks of one column: 1 or 0 for each. `ends` says where each task's rows end. */
export function declaredTasks(
  declared: readonly Knowledge[],
  rows: readonly number[],
  ends: readonly number[],
): Uint8Array {
  const known = new Uint8Array(rows.length);
  for (const { rows: mask } of declared) {
    if (!mask) return new Uint8Array(ends.length).fill(1);
    for (let i = 0; i < rows.length; i++) known[i] |= mask[rows[i]];
  }
  const tasks = new Uint8Array(ends.length);
  if (declared.length === 0) return tasks;
  // Arithmetic rather than branches, which scattered knowledge would mispredict half the time.
  for (let task = 0, i = 0; task < ends.length; task++) {
    let all = 1;
    for (; i < ends[task]; i++) all &= (known[i] + 255) >> 8;
    tasks[task] = all;
  }
  return tasks;
}

/** Whether the person may be asked about the cell at all, by sight and knowledge. */
export function mayBeAsked(person: Candidate, column: number, row: number): boolean {
  if (person.hiddenColumns.includes(column)) return false;
  return isOpenToAll(person) || coversRow(declaredFor(person, column), row);
}

/** Why a task fits nobody. */
export function barTo(task: Work, people: readonly Candidate[]): Obstacle {
  if (people.length === 0) return 'nobody';
  const seeing = people.filter(({ hiddenColumns }) => !hiddenColumns.includes(task.column));
  if (seeing.length === 0) return 'hidden';
  const knowing = seeing.filter((person) => isOpenToAll(person) || hasDeclared(person, task));
  if (knowing.length === 0) return 'unknown';
  return knowing.every(({ id }) => task.authors?.includes(id)) ? 'ownWork' : 'declined';
}
