import { readSources, type Source } from '../../cleaning/factors/sources';
import { ruleIdIn } from '../../cleaning/rules/rule-keys';
import { hiddenRuleTest } from '../../cleaning/rules/visible-rules';
import { PERSON_KEY } from '../../ledger/factor-sets';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { readFactorNamer } from '../../tables/steps/recipe-steps';
import type { Scope } from './scope';

const WITHHELD_NAME = 'Name withheld';

/** A source with what the viewer may be told of it. */
export interface VisibleSource extends Pick<Source, 'factors' | 'idsFor'> {
  readonly profile: Pick<Source, 'id' | 'kind' | 'name' | 'isSuspended'> & {
    readonly isWithheld: boolean;
    /** A rule that a program came up with. Written ones have an id. */
    readonly isLearned: boolean;
    readonly ruleId: string | null;
    readonly isRetired: boolean;
    readonly userId: string | null;
    /** Of a rule, where there are several tables. */
    readonly tableName: string | null;
  };
}

export async function readVisibleSources(
  db: Transaction,
  { datasetId, tables }: Scope,
): Promise<VisibleSource[]> {
  if (tables.length === 0) return [];
  const [sources, people, rules, readsHidden] = await Promise.all([
    readSources(db, datasetId),
    db.user.findMany(),
    db.rule.findMany({ where: { table: { datasetId } } }),
    hiddenRuleTest(db, tables[0]),
  ]);
  const nameOf = await readFactorNamer(db, tables, sources);
  return sources.map(({ id, kind, key, name, factors, idsFor, isSuspended }) => {
    const table = tables.find((table) => table.id === factors[0].tableId);
    const person = people.find((person) => PERSON_KEY + person.id === key);
    const rule = rules.find((rule) => rule.id === ruleIdIn(key));
    // What a program names by itself can quote any column that it was shown, at whatever time that was.
    const isCoined =
      ['rule', 'resource'].includes(factors[0].role) && !tables.some(({ id }) => key === `table:${id}`);
    const isWithheld = rule ? readsHidden({ key }) : isCoined && table?.hiddenColumns.length !== 0;
    return {
      factors,
      idsFor,
      profile: {
        id,
        kind,
        isSuspended,
        isWithheld,
        name: isWithheld ? WITHHELD_NAME : (person?.name ?? nameOf({ key, name })),
        isLearned: !rule && factors[0].role === 'rule',
        ruleId: rule && !isWithheld ? rule.id : null,
        isRetired: Boolean(rule?.retiredAt),
        userId: person?.id ?? null,
        tableName: kind === 'rule' && tables.length > 1 ? (table?.name ?? null) : null,
      },
    };
  });
}

export const idsOf = ({ factors }: Pick<Source, 'factors'>): number[] => factors.map(({ id }) => id);

export function sourceOf(sources: readonly VisibleSource[], factorId: number): VisibleSource {
  const source = sources.find((source) => idsOf(source).includes(factorId));
  if (!source) throw new Refusal('notFound', 'This dataset has no such program, rule or person.');
  return source;
}
