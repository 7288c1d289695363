import pg from 'pg';

const CONNECT_TIMEOUT_MS = 15_000;
/** One statement of a migration or a backup may go through a whole installation. */
const QUERY_LIMIT_MS = 12 * 60 * 60 * 1000;
/** Ends the query of a client that has hung up. A server on Windows cannot check. */
const WATCH_CLIENT = `DO $$ BEGIN SET client_connection_check_interval = '1s';
  EXCEPTION WHEN invalid_parameter_value THEN NULL; END $$`;

/** Lends `work` one connection. Closing it rolls back an open transaction and frees its locks. */
export async function withConnection<T>(
  url: string,
  work: (client: pg.Client) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    statement_timeout: QUERY_LIMIT_MS,
  });
  // A lost connection fails the query at hand, or the next. Unheard, it would end the process.
  client.on('error', () => {});
  await client.connect();
  const hangUp = () => client.connection.stream.destroy();
  signal?.addEventListener('abort', hangUp);
  try {
    signal?.throwIfAborted();
    await client.query(WATCH_CLIENT);
    return await work(client);
  } finally {
    signal?.removeEventListener('abort', hangUp);
    await client.end();
  }
}

/** The address of another database on the same server. */
export function databaseUrl(serverUrl: string, name: string): string {
  return new URL(`/${name}`, serverUrl).href;
}
