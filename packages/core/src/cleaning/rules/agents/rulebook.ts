import { columnsOf, type Rule, type TitledColumn } from '@emend/rules';
import type { Factor } from '@emend/table';
import { Refusal } from '../../../platform/refusal';
import type { Services } from '../../../platform/services/services';
import { readHeads, type TableHead } from '../../../platform/table/head';
import { readSuspensions } from '../../factors/suspensions';
import type { RulePlace } from '../read-check';
import { tableFactor } from '../references';
import { ruleKey, ruleProgramId } from '../rule-keys';
import { readTitledColumns } from '../rule-source';
import { readRules, type StoredRule } from '../stored-rule';
import { placeOf } from '../visible-rules';
import { wordRule } from '../word-rule';

/** The rules that one program goes by in one job. */
export interface Rulebook extends RulePlace {
  readonly rules: readonly { readonly rule: Rule; readonly factors: readonly Factor[] }[];
  /** The columns of other tables that they read, by id. */
  readonly outside: ReadonlyMap<number, TitledColumn>;
}

const REPAIRED_KINDS: Record<string, Rule['kind']> = { dependencies: 'dependency', lookup: 'lookup' };

/** A repairer goes by the rules of its kind among the job's detectors or, if there are none, by all the table's. */
function chooseRules(rules: readonly StoredRule[], programId: string, detectors: readonly string[]) {
  const kind = REPAIRED_KINDS[programId];
  const usable = rules.filter(({ id, definition }) =>
    kind ? definition.kind === kind : programId === 'rules' || programId === ruleProgramId(id),
  );
  const choosers = kind ? detectors : [programId];
  const named = choosers.includes('rules')
    ? []
    : usable.filter(({ id }) => choosers.includes(ruleProgramId(id)));
  if (named.length > 0 && named.every(({ isRetired }) => isRetired)) {
    throw new Refusal('conflict', 'The rule was retired after this job began, so it was not used.');
  }
  return (named.length > 0 ? named : usable).filter(({ isRetired }) => !isRetired);
}

function factorsOf(tables: readonly TableHead[], rule: StoredRule): Factor[] {
  const { name } = wordRule(tables, rule);
  const { number, definition } = rule;
  return [
    { role: 'rule', key: ruleKey(rule), name: number > 1 ? `${name} (version ${number})` : name },
    ...(definition.kind === 'lookup'
      ? [tableFactor(placeOf(tables, definition.keys[0].reference).table)]
      : []),
  ];
}

/** With the newest versions of the rules and of other tables. `detectorIds` are the programs that detect in the job. */
export async function readRulebook(
  services: Services,
  table: TableHead,
  programId: string,
  detectorIds: readonly string[],
): Promise<Rulebook> {
  const chosen = chooseRules(await readRules(services.db, { tableId: table.id }), programId, detectorIds);
  const heads = await readHeads(services, table.datasetId);
  const tables = heads.map((head) => (head.id === table.id ? table : head));
  // Dropping its findings afterwards would lose those that it shares with other rules.
  const isSuspended = await readSuspensions(services.db, table.datasetId);
  const rules = chosen
    .map((rule) => ({ rule: rule.definition, factors: factorsOf(tables, rule) }))
    .filter(({ factors }) => !factors.some((factor) => isSuspended(factor, table.id)));
  const foreign = rules
    .flatMap(({ rule }) => columnsOf(rule))
    .filter((id) => placeOf(tables, id).table !== table);
  return { table, tables, rules, outside: await readTitledColumns(services, { table, tables }, foreign) };
}
