import type { Services } from '@emend/core';
import {
  type LearningInput,
  type References,
  type RuleEvidence,
  readMethodSettings,
  readReferences,
  readRuleEvidence,
} from '@emend/core/worker';
import { type Cleaner, type CleanerOptions, cleanerOf, type MethodName, methods } from '@emend/engine';
import type { Factor, Table } from '@emend/table';
import type { ColumnGroup } from './column-groups';

/** What a method is told besides the table and its labels, less all that is hidden from the group’s readers. */
export interface Briefing {
  /** The same whenever the rest is. */
  readonly key: string;
  /** The same whenever the references and rules are. */
  readonly evidenceKey: string;
  readonly references: References['relations'];
  readonly rules: RuleEvidence;
  readonly columns: CleanerOptions['columns'];
}

export async function readBriefings(services: Services, table: LearningInput['table']) {
  const [references, rulesFor, settings] = await Promise.all([
    readReferences(services, table),
    readRuleEvidence(services, table),
    readMethodSettings(services, table),
  ]);
  return (group: ColumnGroup): Briefing => {
    const rules = rulesFor(group);
    const columns = settings.map((own, position) => (group.mayRead[position] ? own : undefined));
    const evidenceKey = JSON.stringify([references.key, rules.key]);
    const key = JSON.stringify([evidenceKey, columns]);
    return { key, evidenceKey, references: references.relations, rules, columns };
  };
}

/** A briefing as plain data, with its rules checked on the table. */
export interface CheckedBriefing extends Pick<Briefing, 'references' | 'columns'> {
  readonly rules: CleanerOptions['rules'];
  readonly ruleFactors: RuleEvidence['factors'];
}

export const checkBriefing = ({ references, rules, columns }: Briefing, table: Table): CheckedBriefing => ({
  references,
  columns,
  rules: rules.check(table),
  ruleFactors: rules.factors,
});

/** A method knows a reference only by its name, and a look-up only as a rule. This credits their tables too. */
function crediting({ references, ruleFactors }: CheckedBriefing) {
  const tables = new Map(references.map(({ name, factor }) => [name, factor]));
  const lookups = new Map(ruleFactors.flatMap((own) => (own.length > 1 ? [[own[0].key, own]] : [])));
  if (tables.size + lookups.size === 0) return undefined;
  const credited = new WeakMap<readonly Factor[], Factor[]>();
  return <Kind extends { factors: readonly Factor[] }>(kind: Kind): Kind => {
    const factors = credited.get(kind.factors) ?? [
      ...new Map(
        kind.factors
          .flatMap(
            (factor) =>
              (factor.role === 'resource' ? tables.get(factor.name) : lookups.get(factor.key)) ?? factor,
          )
          .map((factor) => [`${factor.role}/${factor.key}`, factor]),
      ).values(),
    ];
    credited.set(kind.factors, factors);
    return { ...kind, factors };
  };
}

export function openBriefed(
  method: MethodName,
  table: Table,
  options: CleanerOptions,
  briefing?: CheckedBriefing,
): Cleaner {
  if (!briefing) return methods[method].open(table, options);
  const { references, rules, columns } = briefing;
  const cleaner = methods[method].open(table, { ...options, references, columns, rules });
  const credit = crediting(briefing);
  if (!credit) return cleaner;
  const cleanColumn: Cleaner['cleanColumn'] = async (...request) => {
    const { findings, notes } = await cleaner.cleanColumn(...request);
    const { flags, proposals } = findings;
    return {
      findings: { ...findings, flags: flags.withKinds(credit), proposals: proposals.withKinds(credit) },
      notes,
    };
  };
  return cleanerOf({ ...cleaner, cleanColumn }, options.scheduler);
}
