import { counted, tell } from '../printable';
import { askModel, Halt } from './ask-model';
import type { Cell, Emend, Task } from './emend-client';
import type { AgentFlags } from './flags';
import type { Journal } from './journal';
import { type Answer, MAX_ROW_LENGTH, questionOn } from './question';

/** Left of a task's time for sending its answer. */
const MARGIN_MS = 15_000;

function objectionTo({ work, areFlagged, isValidated }: Task): string | undefined {
  if (work !== 'repair') return 'A language model only repairs. Choose another detector.';
  if (!areFlagged) return 'A language model is sent only flagged rows. Give the job a detector.';
  if (!isValidated) return 'A language model only proposes. Give the job a validator for all its repairs.';
}

async function readSuspects(emend: Emend, task: Task, flags: AgentFlags) {
  const permitted = task.columns.filter(({ name }) => flags.column?.includes(name) ?? true);
  const names = new Map(permitted.map(({ id, name }) => [id, name]));
  const named = ({ column, value }: Cell) => ({ column: names.get(column) as string, value });
  const suspects = (await emend.askedRows(task)).flatMap((all) => {
    const cells = all.filter(({ column }) => names.has(column));
    const row = cells.map(named);
    if (JSON.stringify(row).length > MAX_ROW_LENGTH) return [];
    return cells.flatMap((cell) =>
      cell.asked ? { cell, question: questionOn(named(cell), row, flags) } : [],
    );
  });
  return {
    suspects,
    questions: [...new Map(suspects.map(({ question }) => [question.key, question])).values()],
  };
}

const start = (value: string) => (value.length > 80 ? `${value.slice(0, 80).toWellFormed()}…` : value);

function proposalFor({ row, column, value: before }: Cell, answer?: Answer | null) {
  if (!answer || answer.value === null || answer.value === before) return [];
  // One look may judge a whole pattern, so the model's words must not group different changes.
  const pattern = `“${start(before)}” to “${start(answer.value)}”`;
  return { row, column, ...answer, reason: `The model says: ${answer.reason}`, pattern };
}

export async function printTask(emend: Emend, task: Task, flags: AgentFlags, journal: Journal) {
  const objection = objectionTo(task);
  if (objection) return tell(`${task.table}: nothing would be sent. ${objection}`);
  const { questions } = await readSuspects(emend, task, flags);
  const fresh = questions.filter(({ key }) => !journal.answers.has(key));
  for (const { body } of fresh) process.stdout.write(`${body}\n`);
  tell(`${task.table}: ${counted(fresh.length, 'request')} would be sent, as far as the budget allows.`);
}

/** False if the task was given up, or not all of it could be asked. */
export async function performTask(emend: Emend, task: Task, flags: AgentFlags, journal: Journal) {
  async function giveUp(reason: string) {
    await emend.fail(task, reason);
    tell(`${task.table}: ${reason}`);
    return false;
  }
  const objection = objectionTo(task);
  if (objection) return giveUp(objection);
  const { suspects, questions } = await readSuspects(emend, task, flags);
  const signal = AbortSignal.timeout(Math.max(0, Date.parse(task.deadline) - Date.now() - MARGIN_MS));
  let halt: string | undefined;
  try {
    for (const question of questions)
      if (!journal.answers.has(question.key)) await askModel(question, flags, journal, signal);
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    halt = error.message;
  }
  const proposals = suspects.flatMap(({ cell, question }) =>
    proposalFor(cell, journal.answers.get(question.key)),
  );
  if (halt && proposals.length === 0) return giveUp(halt);
  const { recorded } = await emend.answer(task, proposals);
  const answers = questions.map(({ key }) => journal.answers.get(key));
  const counts = [
    counted(questions.length, 'question'),
    `${answers.filter((answer) => answer === undefined).length} unanswered`,
    `${answers.filter((answer) => answer === null).length} with a reply that was dropped`,
    `${counted(recorded, 'proposal')} recorded`,
  ];
  tell(`${task.table}: ${counts.join(', ')}. ${halt ?? ''}`.trim());
  return !halt;
}
