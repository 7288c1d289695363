import { type AgentAnswer, type Flag, type Proposal, valueAt } from '@emend/table';
import { preview } from '../../plain-words';
import { Refusal } from '../../platform/refusal';
import { flagSchema, listIn, parse, proposalSchema } from './messages';
import type { OpenTask } from './open-task';

/** Gives the position of each item's column, and refuses one that is not about a further cell of the task. */
function cellChecker({ columns }: OpenTask) {
  const byId = new Map(columns.map((column) => [column.id, column]));
  const seen = new Map<string, string>();
  return (item: string, { row, column }: { row: number; column: number }): number => {
    const shown = byId.get(column);
    if (!shown)
      throw new Refusal('invalid', `${item} names column ${column}, which this task does not have.`);
    const cell = `row ${row} of column ${column}`;
    if (!shown.asked[row]) {
      throw new Refusal('invalid', `${item} is about ${cell}, which this task did not ask about.`);
    }
    if (seen.has(cell)) throw new Refusal('invalid', `${item} is about ${cell}, as ${seen.get(cell)} is.`);
    seen.set(cell, item);
    return shown.position;
  };
}

/** What an agent posted, as any agent's answer. One bad item refuses it all. */
export function checkAnswer(task: OpenTask, body: unknown): AgentAnswer {
  const { work, view } = task.input;
  const answer = view.cells.map(() => ({ flags: [] as Flag[], proposals: [] as Proposal[] }));
  const positionOf = cellChecker(task);
  const name = work === 'detect' ? 'flags' : 'proposals';
  for (const [index, sent] of listIn(body, name).entries()) {
    const item = `${name}[${index}]`;
    if (work === 'detect') {
      const { column, ...flag } = parse(flagSchema, sent, item, `${item}.`);
      answer[positionOf(item, { column, row: flag.row })].flags.push({ ...flag, factors: [] });
      continue;
    }
    const { column, value, pattern, ...flag } = parse(proposalSchema, sent, item, `${item}.`);
    const position = positionOf(item, { column, row: flag.row });
    if (value === valueAt(view.current.columns[position], flag.row)) {
      throw new Refusal('invalid', `${item} proposes the value that the cell already has.`);
    }
    const proposal = { ...flag, after: value, pattern: pattern ?? preview(flag.reason), factors: [] };
    answer[position].proposals.push(proposal);
  }
  const byRow = (a: Flag, b: Flag) => a.row - b.row;
  return answer.map(({ flags, proposals }) => ({
    flags: flags.sort(byRow),
    proposals: proposals.sort(byRow),
  }));
}
