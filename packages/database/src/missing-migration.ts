import { readFile } from 'node:fs/promises';
import { migrate } from './migrate';
import { diffSchema, schemaFile } from './schema-diff';
import { startThrowawayPostgres } from './throwaway-postgres';

export { migrationsFolder } from './migrate';

/** The SQL that the migrations lack to match the Prisma schema, found by replaying them on an empty server. */
export async function findMissingMigration(): Promise<string | undefined> {
  const schema = await readFile(schemaFile, 'utf8');
  const server = await startThrowawayPostgres();
  try {
    await migrate(server.url);
    return await diffSchema(server.url, schema);
  } finally {
    await server.stop();
  }
}
