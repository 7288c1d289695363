import type { Factor } from '@emend/table';
import type { Transaction } from '../services/database';
import type { Actor } from '../use-case';

/** Someone who corrects a cell has both found the error and repaired it. */
export const factorsOfPerson = ({ id, name }: Actor): Factor[] =>
  (['detector', 'repairer'] as const).map((role) => ({ role, key: `person:${id}`, name }));

const identify = ({ role, key }: Factor) => `${role}/${key}`;

/** The id of each of these sets of factors, which is stored if it is new. The table must be locked. */
export async function storeFactorSets(
  tx: Transaction,
  tableId: string,
  sets: readonly (readonly Factor[])[],
): Promise<Map<readonly Factor[], number>> {
  const distinct = [...new Map(sets.flat().map((factor) => [identify(factor), factor])).values()];
  await tx.factor.createMany({
    data: distinct.map(({ role, key, name }) => ({ tableId, role, key, name })),
    skipDuplicates: true,
  });
  const factors = await tx.factor.findMany({
    where: { tableId, key: { in: distinct.map(({ key }) => key) } },
  });
  const factorIds = new Map(factors.map((factor) => [identify(factor), factor.id]));
  const members = sets.map((set) =>
    [...new Set(set.flatMap((factor) => factorIds.get(identify(factor)) ?? []))].sort((a, b) => a - b),
  );
  await tx.factorSet.createMany({
    data: members.map((factorIds) => ({ tableId, factorIds })),
    skipDuplicates: true,
  });
  const stored = await tx.$queryRaw<{ id: number }[]>`
    SELECT s.id FROM unnest(${members.map((ids) => `{${ids}}`)}::text[]) WITH ORDINALITY AS given (ids, place)
    JOIN "FactorSet" s ON s."tableId" = ${tableId}::uuid AND s."factorIds" = given.ids::int[]
    ORDER BY place`;
  return new Map(sets.map((set, place) => [set, stored[place].id]));
}
