import { type RepairScope, RuleError, type RuleSource, titled } from '@emend/rules';
import {
  type AgentAnswer,
  type AgentView,
  type Flag,
  groupBy,
  maskOfRows,
  type Proposal,
} from '@emend/table';
import { Refusal } from '../../../platform/refusal';
import { lostColumns } from '../rule-source';
import { mayTouch } from '../visible-rules';
import type { Rulebook } from './rulebook';

/** All of a view that rules need. */
export type RuleQuestion = Pick<AgentView, 'current' | 'present' | 'cells' | 'vouched'>;

/** An `Agent` that needs so little of its view that a job's plan can ask it too. */
export type RuleAgent = Partial<Record<'detect' | 'repair', (view: RuleQuestion) => Promise<AgentAnswer>>>;

/** By column id. */
type Found = { flags?: ReadonlyMap<number, Flag[]>; proposals?: ReadonlyMap<number, Proposal[]> };

function sourceFor({ table, tables, outside }: Rulebook, { current, present }: RuleQuestion): RuleSource {
  const { columns, rowCount } = current;
  const own = new Map(table.columns.map(({ id, title }, position) => [id, titled(columns[position], title)]));
  return { rowCount, present, lost: lostColumns(tables), column: (id) => own.get(id) ?? outside.get(id) };
}

/**
 * Works on each group of columns that the same people see, with the rules that read nothing hidden from them. Rules know
 * columns by id, and an answer by position.
 */
export function answerByRules(
  rulebook: Rulebook,
  question: RuleQuestion,
  work: (rules: Rulebook['rules'], source: RuleSource, scope: Required<RepairScope>) => Found,
): AgentAnswer {
  const { table, tables, rules } = rulebook;
  const { cells, vouched } = question;
  const ids = table.columns.map(({ id }) => id);
  const confirmed = new Map(ids.map((id, position) => [id, new Set(vouched[position])]));
  const found = new Map<number, Found>();
  const due = table.columns.filter((_, position) => cells[position].length > 0);
  for (const group of groupBy(due, ({ hiddenFrom }) => `${hiddenFrom}`).values()) {
    const own = new Map(group.map(({ id }) => [id, maskOfRows(cells[ids.indexOf(id)])]));
    try {
      const made = work(
        rules.filter(({ rule }) => mayTouch(tables, rule, group[0])),
        sourceFor(rulebook, question),
        {
          mayChange: (row, column) => own.get(column)?.[row] === 1,
          isConfirmed: (row, column) => confirmed.get(column)?.has(row) ?? false,
        },
      );
      for (const { id } of group) found.set(id, made);
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      // Its own words may quote a column that is hidden from those who follow the job.
      throw new Refusal('invalid', 'A rule cannot run. The Rules tab says which, and why.');
    }
  }
  return ids.map((id) => ({
    flags: found.get(id)?.flags?.get(id) ?? [],
    proposals: (found.get(id)?.proposals?.get(id) ?? []).map((proposal) => ({
      ...proposal,
      groupColumns: proposal.groupColumns?.map((column) => ids.indexOf(column)),
    })),
  }));
}
