import type { Transaction } from '../../platform/services/database';
import type { TableHead } from '../../platform/table/head';
import { type Program, RULE_CHECK } from '../factors/programs';
import { ruleProgramId } from './rule-keys';
import { readRules } from './stored-rule';
import { showsIn } from './visible-rules';
import { wordRule } from './word-rule';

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
