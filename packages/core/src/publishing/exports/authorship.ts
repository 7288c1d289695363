import type { Action } from '@emend/audit';
import type { Factor } from '@emend/table';
import { PERSON_KEY } from '../../ledger/factor-sets';
import type { Services } from '../../platform/services/services';
import type { Edition } from './edition';

/** Every changeset of an edition. That of version `n` is at `n - 1`. */
export async function readActions({ db }: Services, { table, naming }: Edition): Promise<Action[]> {
  const changesets = await db.changeset.findMany({
    where: { tableId: table.id, version: { lte: table.version } },
    orderBy: { version: 'asc' },
  });
  return changesets.map(
    ({ version, kind, authorId, role, createdAt, summary, note, undoes, dropsColumns }) => ({
      version,
      kind,
      by: naming.people[authorId],
      role,
      at: createdAt.toISOString(),
      summary,
      note,
      undoes,
      ...(dropsColumns && { dropsColumns }),
    }),
  );
}

export const listNames = (names: readonly string[]): string => [...new Set(names)].join('; ');

/** The people and programs that had a part of this kind in a flag or a repair. Empty if there are none. */
export function nameFactors({ naming }: Edition, factors: readonly Factor[], part: Factor['role']): string {
  const nameOf = ({ key, name }: Factor) =>
    key.startsWith(PERSON_KEY) ? (naming.people[key.slice(PERSON_KEY.length)] ?? name) : name;
  return listNames(factors.filter(({ role }) => role === part).map(nameOf));
}

/** Who made a repair. Whoever accepted it in Review is named apart, as having approved it. */
export const nameRepairers = (edition: Edition, factors: readonly Factor[], { kind }: Pick<Action, 'kind'>) =>
  nameFactors(
    edition,
    factors.filter(({ key }) => kind !== 'review' || !key.startsWith(PERSON_KEY)),
    'repairer',
  );

/** A person's note and a program's reason, or for want of both, what was done. */
export const explain = (
  { note, summary }: Pick<Action, 'note' | 'summary'>,
  reason?: string | null,
): string => listNames([note, reason].flatMap((words) => words || [])) || summary;
