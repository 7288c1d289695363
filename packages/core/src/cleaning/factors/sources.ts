import { groupBy } from '@emend/table';
import { authoriseDataset, noSuchDataset } from '../../access/authorise';
import type { Factor } from '../../generated/client';
import { PERSON_KEY } from '../../ledger/factor-sets';
import type { Transaction } from '../../platform/services/database';
import type { SignedInContext } from '../../platform/use-case';
import { isOutside } from './outside-program';
import { readPrograms } from './read-programs';

/** The two things that a verdict says of work: whether the old value was wrong, and whether the new one is right. */
export type Question = 'detect' | 'repair';

/**
 * Someone or something that can be trusted or blamed. Factors are stored by table and role; a person or a
 * program is one source in all of them, and a learned rule only in its own table.
 */
export interface Source {
  /** That of its first factor. */
  readonly id: number;
  readonly kind: 'person' | 'program' | 'rule' | 'resource';
  readonly key: string;
  /** A rule's may quote the table, so it is not for someone from whom a column is hidden. */
  readonly name: string;
  readonly factors: readonly Factor[];
  /** Those of its factors that answer for finding errors, and those that answer for the new values. */
  readonly idsFor: Record<Question, number[]>;
  readonly isSuspended: boolean;
}

export async function readSources(db: Transaction, datasetId: string): Promise<Source[]> {
  const [factors, programs, flagging] = await Promise.all([
    db.factor.findMany({
      where: { table: { datasetId } },
      orderBy: { id: 'asc' },
      include: { suspension: true },
    }),
    readPrograms(db, datasetId),
    db.$queryRaw<{ id: number }[]>`
      SELECT DISTINCT unnest("factorIds") AS id FROM "FactorSet" s JOIN "Table" t ON t.id = s."tableId"
      WHERE "datasetId" = ${datasetId}::uuid
        AND (SELECT true FROM "WorkCount" WHERE "factorSetId" = s.id AND "flagCount" > 0 LIMIT 1)`,
  ]);
  const flaggingIds = new Set(flagging.map(({ id }) => id));
  const finds = ({ role }: Factor) => role !== 'repairer' && role !== 'validator';
  // A repair inherits the rules of its cell's flags. A rule that never flags must have come with the new value.
  const repairs = ({ role, id }: Factor) => (role === 'rule' ? !flaggingIds.has(id) : role !== 'detector');
  const kindOf = ({ key, role }: Factor): Source['kind'] => {
    if (key.startsWith(PERSON_KEY)) return 'person';
    if (programs.some(({ id }) => id === key) || isOutside(key)) return 'program';
    return role === 'resource' ? 'resource' : 'rule';
  };
  const spansTables = (factor: Factor) => ['person', 'program'].includes(kindOf(factor));
  return [
    ...groupBy(factors, (factor) =>
      spansTables(factor) ? factor.key : `${factor.tableId}/${factor.key}`,
    ).values(),
  ].map((own) => ({
    id: own[0].id,
    kind: kindOf(own[0]),
    key: own[0].key,
    name: own[0].name,
    factors: own,
    idsFor: {
      detect: own.filter(finds).map(({ id }) => id),
      repair: own.filter(repairs).map(({ id }) => id),
    },
    isSuspended: own.some(({ suspension }) => suspension),
  }));
}

/** The source that a factor belongs to. */
export async function authoriseSource(
  context: SignedInContext,
  factorId: number,
  action: 'suspend' | 'manage',
) {
  const factor = await context.db.factor.findUnique({ where: { id: factorId }, include: { table: true } });
  if (!factor) throw noSuchDataset();
  const { datasetId } = factor.table;
  const authority = await authoriseDataset(context, datasetId, action);
  const sources = await readSources(context.db, datasetId);
  const source = sources.find(({ factors }) => factors.some(({ id }) => id === factorId)) as Source;
  return { ...authority, datasetId, source };
}
