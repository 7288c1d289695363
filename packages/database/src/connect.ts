import pg from 'pg';

const CONNECT_TIMEOUT_MS = 15_000;
/** One statement of a migration or a backup may go through a whole installation. */
const QUERY_LIMIT_MS = 12 * 60 * 60 * 1000;
/** Ends the query of a client that has hung up. A server on Windows cannot check. */
const WATCH_CLIENT = `DO $$ BEGIN SET LOCAL client_connection_check_interval = '1s';
  EXCEPTION WHEN invalid_parameter_value THEN NULL; END $$`;

/** Lends `work` one connection. Closing it rolls back an open transaction and frees its locks. */
export async function withConnection<T>(
  url: string,
  work: (client: pg.Client) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  // A lost connection fails the query at hand, or the next. Unheard, it would end the process.
  client.on('error', () => {});
  await client.connect();
  const hangUp = () => client.connection.stream.destroy();
  signal?.addEventListener('abort', hangUp);
  try {
    signal?.throwIfAborted();
    return await work(client);
  } finally {
    signal?.removeEventListener('abort', hangUp);
    await client.end();
  }
}

/**
 * Settings hold for the transaction alone, since behind a pooler the next may have another session. After an error,
 * close the connection. `schema` takes the place of the search path.
 */
export async function inTransaction<T>(
  client: pg.Client,
  work: () => Promise<T>,
  { mode = '', schema }: { mode?: string; schema?: string } = {},
): Promise<T> {
  await client.query(`BEGIN ${mode}; SET LOCAL statement_timeout = ${QUERY_LIMIT_MS};
    SET LOCAL idle_in_transaction_session_timeout = 0; ${WATCH_CLIENT}`);
  if (schema) await client.query(`SET LOCAL search_path = ${pg.escapeIdentifier(schema)}`);
  const result = await work();
  await client.query('COMMIT');
  return result;
}

/** The address of another database on the same server. */
export function databaseUrl(serverUrl: string, name: string): string {
  return new URL(`/${name}`, serverUrl).href;
}
