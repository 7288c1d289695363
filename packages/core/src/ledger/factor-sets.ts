import type { Factor } from '@emend/table';
import type { Transaction } from '../services/database';

export const PERSON_KEY = 'person:';

/** To the ledger, a person is an agent like any program. */
export const personFactor = (role: Factor['role'], { id, name }: { id: string; name: string }): Factor => ({
  role,
  key: PERSON_KEY + id,
  name,
});

export const identify = ({ role, key }: Factor) => `${role}/${key}`;

/** The id of each factor, by `identify`. New ones are stored. The table must be locked. */
export async function storeFactors(
  tx: Transaction,
  tableId: string,
  factors: readonly Factor[],
): Promise<Map<string, number>> {
  const distinct = [...new Map(factors.map((factor) => [identify(factor), factor])).values()];
  await tx.factor.createMany({
    data: distinct.map(({ role, key, name }) => ({ tableId, role, key, name })),
    skipDuplicates: true,
  });
  const stored = await tx.factor.findMany({
    where: { tableId, key: { in: distinct.map(({ key }) => key) } },
  });
  return new Map(stored.map((factor) => [identify(factor), factor.id]));
}

/** The id of each of these sets of factors, which is stored if it is new. The table must be locked. */
export async function storeFactorSets(
  tx: Transaction,
  tableId: string,
  sets: readonly (readonly Factor[])[],
): Promise<Map<readonly Factor[], number>> {
  const factorIds = await storeFactors(tx, tableId, sets.flat());
  const members = sets.map((set) =>
    [...new Set(set.flatMap((factor) => factorIds.get(identify(factor)) ?? []))].sort((a, b) => a - b),
  );
  await tx.factorSet.createMany({
    data: [...new Map(members.map((factorIds) => [`${factorIds}`, { tableId, factorIds }])).values()],
    skipDuplicates: true,
  });
  const stored = await tx.$queryRaw<{ id: number }[]>`
    SELECT s.id FROM unnest(${members.map((ids) => `{${ids}}`)}::text[]) WITH ORDINALITY AS given (ids, place)
    JOIN "FactorSet" s ON s."tableId" = ${tableId}::uuid AND s."factorIds" = given.ids::int[]
    ORDER BY place`;
  return new Map(sets.map((set, place) => [set, stored[place].id]));
}

export type StoredFactor = Factor & { readonly id: number };

/** Looks up the factors behind any of these flags or repairs. */
export async function readFactors(
  db: Transaction,
  owners: readonly { factorSetId: number | null }[],
): Promise<(owner: { factorSetId: number | null }) => readonly StoredFactor[]> {
  const setIds = [...new Set(owners.flatMap(({ factorSetId }) => factorSetId ?? []))];
  const members =
    setIds.length === 0
      ? []
      : await db.$queryRaw<(StoredFactor & { setId: number })[]>`
          SELECT s.id AS "setId", f.id, f.role::text, f.key, f.name
          FROM "FactorSet" s JOIN "Factor" f ON f.id = ANY (s."factorIds")
          WHERE s.id = ANY (${setIds}::int[]) ORDER BY f.role, f.id`;
  const sets = new Map<number | null, StoredFactor[]>();
  for (const { setId, ...factor } of members) sets.set(setId, [...(sets.get(setId) ?? []), factor]);
  return ({ factorSetId }) => sets.get(factorSetId) ?? [];
}

/** Joins some factors to those of earlier flags and proposals. Equal results are one array, and so stored once. */
export async function inheritFactors(db: Transaction, earlier: readonly { factorSetId: number | null }[]) {
  const factorsOf = await readFactors(db, earlier);
  const joined = new Map<string, readonly Factor[]>();
  return (own: readonly Factor[], from: readonly { factorSetId: number | null }[]): readonly Factor[] => {
    const key = JSON.stringify([own.map(identify), from.map(({ factorSetId }) => factorSetId)]);
    const factors = joined.get(key) ?? [...from.flatMap(factorsOf), ...own];
    joined.set(key, factors);
    return factors;
  };
}
