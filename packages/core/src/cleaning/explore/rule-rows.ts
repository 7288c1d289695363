import { RuleError } from '@emend/rules';
import { Mask } from '@emend/table/explore';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { readHeads, type TableHead } from '../../platform/table/head';
import { keyOf, type RulePlace, readResult } from '../rules/read-check';
import { readRules, type StoredRule } from '../rules/stored-rule';
import { readSeenTables, showsIn } from '../rules/visible-rules';

/** The table's rules in force, of those that show to whoever is asking. */
export async function readLiveRules(services: Services, table: TableHead) {
  const [heads, rules] = await Promise.all([
    table.seenBy
      ? readSeenTables(services, table.datasetId, table.seenBy)
      : readHeads(services, table.datasetId),
    readRules(services.db, { tableId: table.id, retiredAt: null }),
  ]);
  const tables = heads.map((head) => (head.id === table.id ? table : head));
  return { table, tables, rules: rules.filter(({ definition }) => showsIn(tables, definition)) };
}

/** The rows that break the rule, or why it cannot run. */
export async function readBreaches(services: Services, place: RulePlace, { definition }: StoredRule) {
  const { outcome, rows } = await readResult(services, place, definition);
  return outcome.error === null ? Mask.of(place.table.rowIdCount, ...rows) : new RuleError(outcome.error);
}

export async function ruleRows(services: Services, table: TableHead, ruleId: string) {
  const { rules, ...place } = await readLiveRules(services, table);
  const rule = rules.find(({ id }) => id === ruleId);
  if (!rule)
    throw new Refusal('notFound', 'These rows are chosen by a rule that is not in force on this table.');
  const read = async () => {
    const breaches = await readBreaches(services, place, rule);
    if (breaches instanceof RuleError) throw new Refusal('invalid', breaches.message);
    return breaches;
  };
  return { key: keyOf(place, rule.definition), read };
}
