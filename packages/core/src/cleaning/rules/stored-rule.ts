import { type Rule, ruleSchema } from '@emend/rules';
import type { Prisma, RuleVersion } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';

/** A rule at one of its versions. */
export interface StoredRule {
  readonly id: string;
  readonly tableId: string;
  readonly authorId: string;
  readonly isRetired: boolean;
  readonly number: number;
  /** What its author called it, if anything. */
  readonly ownName: string | null;
  readonly definition: Rule;
}

export const versionOf = ({ number, name, definition }: RuleVersion) => ({
  number,
  ownName: name,
  definition: ruleSchema.parse(definition),
});

/** Each at its newest version, oldest rule first. */
export async function readRules(db: Transaction, where: Prisma.RuleWhereInput): Promise<StoredRule[]> {
  const rules = await db.rule.findMany({
    where,
    orderBy: { id: 'asc' },
    include: { versions: { orderBy: { number: 'desc' }, take: 1 } },
  });
  return rules.map(({ id, tableId, authorId, retiredAt, versions: [newest] }) => ({
    id,
    tableId,
    authorId,
    isRetired: retiredAt !== null,
    ...versionOf(newest),
  }));
}

/** Parsing puts their fields in one order. */
export const isSameRule = (one: Rule, other: Rule): boolean => JSON.stringify(one) === JSON.stringify(other);
