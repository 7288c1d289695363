import type { Program } from '../jobs/programs';
import type { Transaction } from '../services/database';
import type { TableHead } from '../snapshot/head';
import { showsIn } from './rule-sight';
import { readRules } from './stored-rule';
import { wordRule } from './word-rule';

export const ruleProgramId = (ruleId: string) => `rule:${ruleId}`;

/** The check is one detector whichever rules it runs, so that a rule's faults are the rule's own. */
const RULE_CHECK = { id: 'rules', name: 'Rule check' };

export const RULE_PROGRAMS: readonly Program[] = [
  {
    id: 'rules',
    name: 'All rules',
    actsAs: RULE_CHECK,
    description: 'Flags the cells that break any of the table’s rules.',
    does: ['detect'],
  },
  {
    id: 'dependencies',
    name: 'Dependency repairer',
    description: 'Makes rows agree as the dependencies say, in the fewest changes.',
    does: ['repair'],
  },
  {
    id: 'lookup',
    name: 'Look-up repairer',
    description: 'Takes values from the tables that look-up rules point to.',
    does: ['repair'],
  },
];

/** Each rule as a detector. It has its name only if `tables` show all that it reads. */
export async function readRulePrograms(
  db: Transaction,
  datasetId: string,
  tables: readonly TableHead[],
): Promise<Program[]> {
  return (await readRules(db, { table: { datasetId } })).map((rule) => {
    const table = tables.find(({ id }) => id === rule.tableId);
    const name = showsIn(tables, rule.definition) ? wordRule(tables, rule).name : 'A hidden rule';
    return {
      id: ruleProgramId(rule.id),
      name: rule.isRetired ? `${name} (retired)` : name,
      description: `A rule of ${table?.name ?? 'this dataset'}.`,
      does: rule.isRetired ? [] : ['detect'],
      actsAs: RULE_CHECK,
    };
  });
}
