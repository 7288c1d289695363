import { z } from 'zod';
import { runIdAt } from '../../cleaning/findings/run-at';
import type { Release } from '../../generated/client';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';

/** What an export says that the ledger does not fix, as it can be changed afterwards. A release keeps its own. */
const namingSchema = z.object({
  tableName: z.string(),
  /** By id, everyone who had written to the table. */
  people: z.record(z.string(), z.string()),
  /** Left out in the releases of version 0.1, whose exports are all text, and keep their bytes. */
  usesOriginal: z.boolean().optional(),
});

type Naming = z.infer<typeof namingSchema>;

/** All that an export depends on. */
export interface Edition {
  /** As the person asking sees it. */
  readonly table: TableHead;
  readonly runId: string | null;
  readonly naming: Naming;
}

export async function readEdition(services: Services, table: TableHead): Promise<Edition> {
  const authors = await services.db.user.findMany({
    where: { changesets: { some: { tableId: table.id, version: { lte: table.version } } } },
    select: { id: true, name: true },
  });
  const naming = {
    tableName: table.name,
    people: Object.fromEntries(authors.map(({ id, name }) => [id, name])),
    usesOriginal: true,
  };
  return { table, naming, runId: await runIdAt(services, table) };
}

export function editionOf(head: TableHead, { version, runId, naming }: Release): Edition {
  const table = atVersion(head, version);
  // Hiding a column sets earlier findings aside. Those of a release stay, for whoever may see all that they quote.
  const columns =
    table.hiddenColumns.length > 0
      ? table.columns
      : table.columns.map((column) => ({ ...column, hiddenSince: 0 }));
  return { table: { ...table, columns }, runId, naming: namingSchema.parse(naming) };
}
