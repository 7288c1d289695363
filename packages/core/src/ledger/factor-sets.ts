import type { Factor } from '@emend/table';
import { memoWeakly } from '@emend/values';
import type { Transaction } from '../platform/services/database';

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
  const stored = await tx.factor.findMany({
    where: { tableId, key: { in: distinct.map(({ key }) => key) } },
  });
  const known = new Set(stored.map(identify));
  const data = distinct
    .filter((factor) => !known.has(identify(factor)))
    .map(({ role, key, name }) => ({ tableId, role, key, name }));
  const added = data.length === 0 ? [] : await tx.factor.createManyAndReturn({ data, skipDuplicates: true });
  return new Map([...stored, ...added].map((factor) => [identify(factor), factor.id]));
}

/** The id of each of these sets of factors, which is stored if it is new. The table must be locked. */
export async function storeFactorSets(
  tx: Transaction,
  tableId: string,
  sets: readonly (readonly Factor[])[],
): Promise<Map<readonly Factor[], number>> {
  const factorIds = await storeFactors(tx, tableId, sets.flat());
  const members = sets.map((set) => {
    const ids = new Set(set.flatMap((factor) => factorIds.get(identify(factor)) ?? []));
    return `{${[...ids].sort((a, b) => a - b)}}`;
  });
  // A statement does not see the rows that it inserts, so no set comes twice.
  const stored = await tx.$queryRaw<{ id: number; ids: string }[]>`
    WITH given AS (SELECT ids::int[] AS "factorIds" FROM unnest(${[...new Set(members)]}::text[]) ids),
    added AS (
      INSERT INTO "FactorSet" ("tableId", "factorIds") SELECT ${tableId}::uuid, * FROM given
      ON CONFLICT DO NOTHING RETURNING id, "factorIds")
    SELECT id, "factorIds"::text AS ids FROM added
    UNION ALL SELECT id, "factorIds"::text FROM "FactorSet" JOIN given USING ("factorIds") WHERE "tableId" = ${tableId}::uuid`;
  const setIds = new Map(stored.map(({ id, ids }) => [ids, id]));
  return new Map(sets.map((set, place) => [set, setIds.get(members[place]) as number]));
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
  const keyOf = memoWeakly((own: readonly Factor[]) => JSON.stringify(own.map(identify)));
  return (own: readonly Factor[], from: readonly { factorSetId: number | null }[]): readonly Factor[] => {
    const key = from.reduce((text, { factorSetId }) => `${text}/${factorSetId}`, keyOf(own));
    const known = joined.get(key);
    if (known) return known;
    const factors = [...from.flatMap(factorsOf), ...own];
    joined.set(key, factors);
    return factors;
  };
}
