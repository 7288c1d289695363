import { randomUUID } from 'node:crypto';
import { postgresConnection } from '@emend/connectors/testing';
import { createTestDatabase } from '@emend/database/testing';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import type { SignedInContext } from '../platform/use-case';
import { saveConnection } from '../tables/connections/save-connection';

/** A database apart from Emend's, and a connection to it, for the length of a test. */
export async function openSource(admin: SignedInContext, name: string = randomUUID()) {
  const { url, drop } = await createTestDatabase({ empty: true });
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end().then(drop));
  const settings = postgresConnection(url);
  return {
    ...(await saveConnection(admin, { ...settings, name })),
    settings,
    /** The rows of the last statement, each as a list. */
    async sql(text: string): Promise<unknown[][]> {
      return [await client.query({ text, rowMode: 'array' })].flat().at(-1)?.rows ?? [];
    },
  };
}
