import { z } from 'zod';
import { asSeenBy, authoriseDataset } from '../../access/authorise';
import { Prisma } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { readHeads, type TableHead, withRemoved } from '../../platform/table/head';
import { inForce } from '../../platform/table/in-force';
import { undoneStretches } from '../../platform/table/loads';
import { field, type SignedInContext } from '../../platform/use-case';

// Postgres has no year 0.
const instant = z.iso.datetime('That is not a date.').refine((text) => text >= '0001', 'That is not a date.');

/** What every dashboard is asked for. A period includes `from` and ends before `to`. */
export const scopeSchema = z.object({
  datasetId: field.id,
  jobId: field.id.optional(),
  from: instant.optional(),
  to: instant.optional(),
});

export interface Scope extends z.output<typeof scopeSchema> {
  /** As the viewer may see them, with the columns that steps have removed. Every query is limited to their columns. */
  readonly tables: readonly TableHead[];
  readonly columnIds: number[];
  readonly jobRunIds?: string[];
}

/** As much of a scope as a query needs. */
export type Extent = Pick<Scope, 'columnIds' | 'jobRunIds' | 'from' | 'to'>;

export async function authoriseScope(
  context: SignedInContext,
  { datasetId, jobId, from, to }: z.output<typeof scopeSchema>,
): Promise<Scope> {
  const { db } = context;
  const { viewer } = await authoriseDataset(context, datasetId, 'oversee');
  if (from && to && new Date(to) <= new Date(from)) {
    throw new Refusal('invalid', 'The period ends before it starts.');
  }
  const tables = (await readHeads(context, datasetId)).map((table) => withRemoved(asSeenBy(table, viewer)));
  const job = jobId && (await db.job.findFirst({ where: { id: jobId, datasetId }, include: { runs: true } }));
  if (job === null) throw new Refusal('notFound', 'This dataset has no such job.');
  return {
    datasetId,
    jobId,
    from,
    to,
    tables,
    columnIds: tables.flatMap(({ columns }) => columns.map(({ id }) => id)),
    jobRunIds: job ? job.runs.map(({ id }) => id) : undefined,
  };
}

/** The conditions that are there, all together. */
export const allOf = (...conditions: (Prisma.Sql | false | undefined | '')[]): Prisma.Sql =>
  Prisma.join([Prisma.sql`true`, ...conditions.filter(Boolean)], ' AND ', '(', ')');

export const inPeriod = ({ from, to }: Extent, at: Prisma.Sql) =>
  allOf(from && Prisma.sql`${at} >= ${from}::timestamp`, to && Prisma.sql`${at} < ${to}::timestamp`);

export const isSeen = ({ columnIds }: Scope) => Prisma.sql`"columnId" = ANY (${columnIds}::int[])`;

const inJob = ({ jobRunIds }: Extent) => jobRunIds && Prisma.sql`"jobRunIds" && ${jobRunIds}::uuid[]`;

/** For an Outcome or a Credit. These follow an undo by themselves. */
export const judgedIn = (scope: Scope) => allOf(isSeen(scope), inJob(scope), inPeriod(scope, Prisma.sql`at`));

/** For a Changeset `c`. */
export const writtenIn = (scope: Extent) => allOf(inJob(scope), inPeriod(scope, Prisma.sql`c."createdAt"`));

export const IN_FORCE = inForce('c');

/** For a Changeset `c` of flags or repairs. What programs found in a file goes with that file's undo. */
export const isCounted = (scope: Scope) =>
  allOf(
    writtenIn(scope),
    IN_FORCE,
    ...scope.tables.flatMap(({ id, loads, version }) =>
      undoneStretches(loads, version).map(
        ({ from, to }) =>
          Prisma.sql`NOT (c.kind = 'program' AND c."tableId" = ${id}::uuid AND c.version >= ${from} AND c.version < ${to})`,
      ),
    ),
  );

/** What follows FROM, for the counts `w` of work that has not been undone, with their changesets `c`. */
export const workIn = (scope: Scope, condition = allOf()) => Prisma.sql`
  "WorkCount" w JOIN "Changeset" c USING ("tableId", version)
  WHERE ${allOf(isSeen(scope), isCounted(scope), condition)}`;

/** The same for the verdicts `v` in force, of any job or time. */
export const verdictsIn = (scope: Extent, condition = allOf()) => Prisma.sql`
  "Verdict" v JOIN "Column" ON id = v."columnId"
  JOIN "Changeset" c ON c."tableId" = "Column"."tableId" AND c.version = v.version
  WHERE ${allOf(Prisma.sql`v."columnId" = ANY (${scope.columnIds}::int[])`, IN_FORCE, condition)}`;
