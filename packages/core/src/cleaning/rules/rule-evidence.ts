import { columnsOf, RuleError, type RuleSource, titled } from '@emend/rules';
import type { Factor, Table } from '@emend/table';
import type { Services } from '../../platform/services/services';
import type { ColumnHead, TableHead } from '../../platform/table/head';
import { type Rulebook, readRulebook } from './agents/rulebook';
import { tryCheck } from './read-check';
import { lostColumns } from './rule-source';
import { mayTouch, placeOf } from './visible-rules';

/** Columns go by position. */
interface CheckedRule {
  readonly factor: Factor;
  readonly broken: number[][];
}

/** The rules that a method may know of while it works on some columns. */
export interface RuleEvidence {
  /** The same whenever they, and the other tables that they read, are. */
  readonly key: string;
  /** Each rule's own factor, followed by any others that share its blame. */
  readonly factors: readonly (readonly Factor[])[];
  /** On the table as a method is given it. One that cannot run is left out: the Rules tab says why. */
  check(given: Table): CheckedRule[];
}

function checkAll({ table, tables, rules, outside }: Rulebook, given: Table): CheckedRule[] {
  const ids = table.columns.map(({ id }) => id);
  const own = new Map(
    rules
      .flatMap(({ rule }) => columnsOf(rule))
      .filter((id) => ids.includes(id))
      .map((id) => {
        const position = ids.indexOf(id);
        return [id, titled(given.columns[position], table.columns[position].title)];
      }),
  );
  const source: RuleSource = {
    rowCount: given.rowCount,
    lost: lostColumns(tables),
    column: (id) => own.get(id) ?? outside.get(id),
  };
  return rules.flatMap(({ rule, factors: [factor] }) => {
    const check = tryCheck(rule, source);
    if (check instanceof RuleError) return [];
    return { factor, broken: ids.map((id) => Array.from(check.cells.get(id) ?? [])) };
  });
}

/** Of the table's rules that are neither retired nor suspended, those that read nothing hidden from whoever sees some columns. */
export async function readRuleEvidence(services: Services, table: TableHead) {
  const hasAny = (await services.db.rule.count({ where: { tableId: table.id, retiredAt: null } })) > 0;
  const rulebook: Rulebook = hasAny
    ? await readRulebook(services, table, 'rules', [])
    : { table, tables: [table], rules: [], outside: new Map() };
  const { tables, outside } = rulebook;
  const versions = [...outside.keys()].map((id) => placeOf(tables, id).table.version);
  return (columns: Pick<ColumnHead, 'hiddenFrom'>): RuleEvidence => {
    const rules = rulebook.rules.filter(({ rule }) => mayTouch(tables, rule, columns));
    const factors = rules.map((rule) => rule.factors);
    return {
      key: JSON.stringify([factors, versions]),
      factors,
      check: (given) => checkAll({ ...rulebook, rules }, given),
    };
  };
}
