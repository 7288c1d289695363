import type { Action, Decision } from '@emend/audit';
import { groupBy } from '@emend/table';
import { Prisma } from '../../generated/client';
import { readFactors } from '../../ledger/factor-sets';
import { lookUp } from '../../ledger/look-up';
import { oneAhead } from '../../platform/parts';
import { unescapeText } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { explain, nameRepairers } from '../exports/authorship';
import type { Edition } from '../exports/edition';

const { sql } = Prisma;

const DECISIONS_PER_QUERY = 20_000;

/** Conditions on a decision `d` that take the ledger in order, so many at a time: small changesets together, and a large one by its rows. */
async function* stretchesOf({ db, inHand }: Services, { id: tableId, version: newest }: TableHead) {
  const parts = await db.$queryRaw<Record<'version' | 'columnId' | 'count' | 'first' | 'last', number>[]>`
    SELECT version, "columnId", count, first, last FROM (
      SELECT version, "columnId", count(*)::int, min(row) AS first, max(row) AS last FROM "Decision"
      WHERE "tableId" = ${tableId}::uuid AND version <= ${newest} GROUP BY 1, 2) parts
    JOIN "Column" ON id = "columnId" ORDER BY version, position`;
  const between = (from: number, to: number) =>
    sql`d."tableId" = ${tableId}::uuid AND d.version BETWEEN ${from} AND ${to}`;
  const total = parts.reduce((sum, { count }) => sum + count, 0);
  let [from, size, done] = [1, 0, 0];
  const report = (more = 0) => inHand?.report('Replaying the history', (done + more) / total);
  for (const [version, own] of groupBy(parts, (part) => part.version)) {
    const count = own.reduce((sum, part) => sum + part.count, 0);
    report();
    size += count;
    if (count <= DECISIONS_PER_QUERY) done += count;
    if (size <= DECISIONS_PER_QUERY) continue;
    if (size > count) yield between(from, version - 1);
    [from, size] = count > DECISIONS_PER_QUERY ? [version + 1, 0] : [version, count];
    if (size > 0) continue;
    for (const { columnId, first, last, count } of own) {
      for (let row = first; row <= last; row += DECISIONS_PER_QUERY) {
        report((count * (row - first)) / (last + 1 - first));
        yield sql`d."columnId" = ${columnId} AND d.row BETWEEN ${row} AND ${row + DECISIONS_PER_QUERY - 1} AND d.version = ${version}`;
      }
      done += count;
    }
  }
  if (size > 0) yield between(from, newest);
}

/** Decisions that differ only in their rows and values. */
interface Stored extends Pick<Decision, 'version' | 'column' | 'kind'> {
  readonly rows: number[];
  readonly values: string[];
  /** Whose decision a step has carried here. */
  readonly carriedFor: string | null;
  readonly isAutomatic: boolean;
  readonly reason: string | null;
  readonly factorSetId: number | null;
  readonly takesBack: number[] | null;
}

/** As one text, which is several times quicker to read than as many records. What is taken back is as in `takenBackIn`. */
async function readStretch({ db }: Services, stretch: Prisma.Sql): Promise<Stored[]> {
  const [{ json }] = await db.$queryRaw<{ json: string }[]>`
    SELECT coalesce(json_agg(alike), '[]')::text AS json FROM (
      SELECT d.version, col.position + 1 AS "column", d.kind, d."isAutomatic",
             coalesce(r.reason, r.pattern) AS reason, r."factorSetId",
             CASE WHEN d."carriedFrom" <> '{}' THEN d."authorId" END AS "carriedFor",
             CASE WHEN d.kind NOT IN ('applied', 'confirmed') THEN (
               SELECT array_agg(w.version ORDER BY w.version) FROM "Decision" w
               LEFT JOIN ${lookUp('Repair', 'w', 'w."repairVersion"')} wr ON true
               WHERE (w."columnId", w.row) = (d."columnId", d.row) AND w.version < d.version
                 AND CASE WHEN d.kind = 'withdrawn' THEN w.kind IN ('applied', 'confirmed') AND w.version = ANY (d.withdraws)
                          ELSE w.kind = 'applied' AND wr.version = r.version END) END AS "takesBack",
             array_agg(d.row + 1) AS rows, array_agg(d.value) AS "values"
      FROM "Decision" d JOIN "Column" col ON col.id = d."columnId"
      LEFT JOIN ${lookUp('Repair', 'd', 'd."repairVersion"')} r ON true
      WHERE ${stretch} AND d.kind IN ('applied', 'confirmed', 'overturned', 'returned', 'withdrawn')
      GROUP BY 1, 2, 3, 4, 5, 6, 7, 8) alike`;
  return JSON.parse(json);
}

const NONE: readonly number[] = [];

/** The decisions that a pack's replay is told, in order. Postgres reads each stretch while the one before is played. */
export async function* readDecisions(services: Services, edition: Edition, actions: readonly Action[]) {
  const makers = new Map<string, string>();
  async function open(stretch: Prisma.Sql): Promise<Decision[]> {
    const stored = await readStretch(services, stretch);
    const factorsOf = await readFactors(services.db, stored);
    const decisions = stored.flatMap(({ version, column, kind, carriedFor, rows, values, ...source }) => {
      const [action, isWrite] = [actions[version - 1], kind === 'applied'];
      const key = `${action.kind}/${source.factorSetId}`;
      if (!makers.has(key)) makers.set(key, nameRepairers(edition, factorsOf(source), action));
      const approver = carriedFor ? edition.naming.people[carriedFor] : undefined;
      const by = (isWrite && makers.get(key)) || (approver ?? action.by);
      const why = explain(action, isWrite && source.reason ? unescapeText(source.reason) : null);
      const isApproved = action.kind !== 'program' && !source.isAutomatic;
      const takesBack = source.takesBack ?? NONE;
      return rows.map((row, at): Decision => {
        const value = unescapeText(values[at]);
        return { version, row, column, kind, value, takesBack, by, why, isApproved, approver };
      });
    });
    return decisions.sort((a, b) => a.version - b.version || a.column - b.column || a.row - b.row);
  }
  yield* oneAhead(stretchesOf(services, edition.table), open);
}
