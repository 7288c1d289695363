import { randomBytes } from 'node:crypto';
import { inject } from 'vitest';
import { databaseUrl, withConnection } from '../connect';
import type {} from './global-setup';

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

/** A fresh database on the test run's throwaway server, migrated unless `empty`. */
export async function createTestDatabase({ empty = false } = {}): Promise<TestDatabase> {
  const server = inject('postgres');
  if (!server)
    throw new Error('This test needs Postgres: add its folder to that project in vitest.config.ts.');
  const name = `test_${randomBytes(8).toString('hex')}`;
  const execute = (sql: string) =>
    withConnection(server.url, async (client) => void (await client.query(sql)));
  await execute(`CREATE DATABASE ${name} TEMPLATE ${empty ? 'template0' : server.template}`);
  return { url: databaseUrl(server.url, name), drop: () => execute(`DROP DATABASE ${name} WITH (FORCE)`) };
}
