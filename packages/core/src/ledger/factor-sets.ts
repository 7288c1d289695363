import type { Factor } from '@emend/table';
import type { Transaction } from '../services/database';
import type { Actor } from '../use-case';

/** Someone who corrects a cell has both found the error and repaired it. */
export const factorsOfPerson = ({ id, name }: Actor): Factor[] =>
  (['detector', 'repairer'] as const).map((role) => ({ role, key: `person:${id}`, name }));

/** The id of the stored set of these factors, which is made if it is new. The table must be locked. */
export async function factorSetId(
  tx: Transaction,
  tableId: string,
  factors: readonly Factor[],
): Promise<number> {
  await tx.factor.createMany({
    data: factors.map((factor) => ({ tableId, ...factor })),
    skipDuplicates: true,
  });
  const stored = await tx.factor.findMany({
    where: { tableId, OR: factors.map(({ role, key }) => ({ role, key })) },
    orderBy: { id: 'asc' },
  });
  const factorIds = stored.map(({ id }) => id);
  const known = await tx.factorSet.findFirst({ where: { tableId, factorIds: { equals: factorIds } } });
  return (known ?? (await tx.factorSet.create({ data: { tableId, factorIds } }))).id;
}
