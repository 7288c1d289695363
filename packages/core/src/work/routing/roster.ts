import { type Candidate, type Knowledge, NO_VERDICTS, type Standing, type Tally } from '@emend/policy';
import { type Column, groupBy } from '@emend/table';
import { type RowFilter, rowFilterSchema } from '@emend/table/row-filter';
import { roleFor } from '../../access/permissions';
import { readGrants, readSuspendedIds } from '../../access/roles';
import type { Role } from '../../generated/client';
import { readColumn, readFilteredRows } from '../../ledger/snapshot/column-snapshot';
import type { Services } from '../../platform/services/services';
import { allColumns, type ColumnHead, columnOf, type TableHead } from '../../platform/table/head';
import { canSee } from '../../platform/table/visibility';
import type { AgentChoice, Work } from '../jobs/definition';

/** A person as the paper has them: ⟨roles, the data they know, cost, expertise⟩. */
export interface Member {
  readonly id: string;
  readonly name: string;
  readonly roles: readonly Role[];
  readonly groupIds: readonly string[];
  readonly hourlyCost: number;
  readonly capacity: number;
  /** Or suspended. */
  readonly isAway: boolean;
  readonly isSuspended: boolean;
  readonly hiddenColumns: readonly number[];
  readonly knowledge: readonly (Knowledge & {
    readonly id: string;
    readonly filterColumnIds: readonly number[];
  })[];
  readonly records: Record<Work, ReadonlyMap<number, Standing>>;
}

const ACTIONS = { detect: 'report', repair: 'repair', validate: 'validate' } as const;

/** A column that was split, merged or copied from others starts with the person's record in those. */
function recordOf(tallies: readonly (Tally & { columnId: number })[], heirs: readonly ColumnHead[]) {
  const record = new Map<number, Standing>(tallies.map((tally) => [tally.columnId, tally]));
  for (const { id, heirOf } of heirs) {
    const sumIn = (ids: readonly number[]) =>
      tallies
        .filter(({ columnId }) => ids.includes(columnId))
        .reduce((a, b) => ({ correct: a.correct + b.correct, judged: a.judged + b.judged }), NO_VERDICTS);
    const whole = sumIn([id, ...heirOf]);
    if (whole.judged > 0) record.set(id, { ...whole, own: sumIn([id]) });
  }
  return record;
}

/** Worked out again only when the filter's own columns have changed. */
async function readKnownRows(services: Services, table: TableHead, knowledgeId: string, filter: RowFilter) {
  const key = `known-rows/${knowledgeId}/${table.loadedAt}`;
  const columns = await Promise.all(
    filter.map(async ({ column }) => (await readColumn(services, table, columnOf(table, column).id)).current),
  );
  const kept = services.cache.get<{ columns: WeakRef<Column>[]; rows: Uint8Array }>(key);
  if (kept && columns.every((column, place) => column === kept.columns[place].deref())) return kept.rows;
  const rows = await readFilteredRows(services, table, filter);
  services.cache.set(key, { columns: columns.map((column) => new WeakRef(column)), rows }, rows.length);
  return rows;
}

/** Everyone active who can see the dataset, or just one of them. `tables` are all of its tables, whole. */
export async function readRoster(
  services: Services,
  datasetId: string,
  tables: readonly TableHead[],
  userId?: string,
): Promise<Member[]> {
  const { db } = services;
  const grants = groupBy(await readGrants(db, { datasetId, userId }), (grant) => grant.userId);
  const users = await db.user.findMany({
    where: { id: userId, deactivatedAt: null, OR: [{ id: { in: [...grants.keys()] } }, { isAdmin: true }] },
    orderBy: [{ name: 'asc' }, { id: 'asc' }],
    include: { groups: true, expertise: { where: { column: { table: { datasetId } } } } },
  });
  const declared = await Promise.all(
    (
      await db.knowledge.findMany({
        where: { tableId: { in: tables.map(({ id }) => id) } },
        orderBy: { id: 'asc' },
      })
    ).map(async (known) => {
      const table = tables.find(({ id }) => id === known.tableId) as TableHead;
      const filter = rowFilterSchema.parse(known.filter);
      const rows = filter.length > 0 ? await readKnownRows(services, table, known.id, filter) : undefined;
      return {
        ...known,
        columns: known.columnIds,
        rows,
        filterColumnIds: filter.map(({ column }) => column),
      };
    }),
  );
  const heirs = tables.flatMap(allColumns).filter(({ heirOf }) => heirOf.length > 0);
  const suspendedIds = await readSuspendedIds(db, datasetId);
  return users.map(({ id, name, isAdmin, hourlyCost, capacity, awayUntil, groups, expertise }) => {
    const roles = [...(grants.get(id) ?? []).map(({ role }) => role), ...(isAdmin ? ['admin' as const] : [])];
    const groupIds = groups.map(({ groupId }) => groupId);
    const record = (work: Work) =>
      recordOf(
        expertise.filter(({ kind }) => kind === work),
        heirs,
      );
    return {
      id,
      name,
      roles,
      groupIds,
      hourlyCost,
      capacity: capacity ?? Number.POSITIVE_INFINITY,
      isAway: (awayUntil !== null && awayUntil > new Date()) || suspendedIds.includes(id),
      isSuspended: suspendedIds.includes(id),
      hiddenColumns: tables
        .flatMap(allColumns)
        .flatMap((column) => (canSee(column, { id, roles }) ? [] : column.id)),
      knowledge: declared.filter((known) => known.userId === id || groupIds.includes(known.groupId ?? '')),
      records: { detect: record('detect'), repair: record('repair'), validate: record('validate') },
    };
  });
}

export const mayDo = ({ roles }: Member, work: Work): boolean => roleFor(ACTIONS[work], roles) !== undefined;

/** An admin may do any work, but is only given it by name or for holding its role too. */
export function isChosen(
  member: Pick<Member, 'id' | 'roles' | 'groupIds'>,
  place: readonly AgentChoice[],
  work: Work,
): boolean {
  const role = roleFor(ACTIONS[work], member.roles);
  if (!role) return false;
  const holdsRole = role !== 'admin' || work === 'detect';
  return place.some((agent) => {
    if (agent.kind === 'person') return agent.id === member.id;
    return (
      holdsRole && (agent.kind === 'anyone' || (agent.kind === 'group' && member.groupIds.includes(agent.id)))
    );
  });
}

/** The people that one place of a job can call on. Someone who is away has no room. */
export function candidatesFor(
  roster: readonly Member[],
  place: readonly AgentChoice[],
  work: Work,
  loads: ReadonlyMap<string, number> = new Map(),
): Candidate[] {
  return roster
    .filter((member) => isChosen(member, place, work))
    .map(({ id, hourlyCost, capacity, isAway, hiddenColumns, knowledge, records }) => ({
      id,
      hourlyCost,
      hiddenColumns,
      knowledge,
      capacity: isAway ? 0 : capacity,
      load: loads.get(id) ?? 0,
      isNamed: place.some((agent) => agent.kind === 'person' && agent.id === id),
      record: records[work],
    }));
}
