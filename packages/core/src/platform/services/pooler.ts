import pg from 'pg';

// A pooler such as PgBouncer refuses settings at startup, and may give each transaction another of the server's
// sessions. So behind one, nothing is kept in a session: Emend would lose it, and the pool's other clients get it.

/** A pooler makes up the process id that it tells a client, as it has no one process to name. */
async function isPooled(client: pg.ClientBase): Promise<boolean> {
  const { rows } = await client.query('SELECT pg_backend_pid() AS pid');
  return rows[0].pid !== (client as pg.ClientBase & { processID: number }).processID;
}

const CONNECT_TIMEOUT_MS = 10_000;

export async function isBehindPooler(connectionString: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  // A lost connection fails the query. Unheard, it would end the process.
  await client.on('error', () => {}).connect();
  return isPooled(client).finally(() => client.end());
}

type Settings = Record<string, string | number>;

const setAll = (scope: 'SESSION' | 'LOCAL', settings: Settings) =>
  Object.entries(settings)
    .map(([name, value]) => `SET ${scope} ${name} = ${pg.escapeLiteral(String(value))}`)
    .join('; ');

/** Otherwise a query whose process has died runs on, with its locks. A server on Windows cannot check. */
async function watchClient(client: pg.ClientBase): Promise<Settings> {
  try {
    await client.query(`SELECT set_config('client_connection_check_interval', '1s', true)`);
    return { client_connection_check_interval: '1s' };
  } catch (error) {
    const isInvalidValue = error instanceof pg.DatabaseError && error.code === '22023';
    if (isInvalidValue) return {};
    throw error;
  }
}

/** Starts each transaction with `begin`, and makes one of each lone query. The pipeline sends its three parts at once. */
function beginAllWith(client: pg.ClientBase, begin: string): void {
  const send = client.query.bind(client);
  let isInTransaction = false;

  async function run(query: string | pg.QueryConfig, values?: unknown[]) {
    const text = typeof query === 'string' ? query : query.text;
    if (text === 'BEGIN') {
      isInTransaction = true;
      return send(begin);
    }
    if (isInTransaction) {
      isInTransaction = text !== 'COMMIT' && text !== 'ROLLBACK';
      return send(query, values);
    }
    // After an error, COMMIT rolls back. The next query must wait for it, or the pooler could send that elsewhere.
    const parts = [send(begin), send(query, values), send('COMMIT')];
    await Promise.allSettled(parts);
    return (await Promise.all(parts))[1];
  }

  // The pool passes a callback, and whoever has borrowed the client takes the promise.
  const query = (
    text: string | pg.QueryConfig,
    values?: unknown[],
    done?: (...outcome: unknown[]) => void,
  ) => (done ? void run(text, values).then((result) => done(null, result), done) : run(text, values));
  Object.assign(client, { query });
}

/** For a pool all of whose queries run under these settings, which reach nobody else. */
export const poolWith = (connectionString: string, own: Settings): pg.PoolConfig => ({
  connectionString,
  connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  // Prisma too needs this: it reads a record's relations at once, even in a transaction.
  pipeline: true,
  async onConnect(client) {
    const settings = { ...own, ...(await watchClient(client)) };
    if (await isPooled(client)) beginAllWith(client, `BEGIN; ${setAll('LOCAL', settings)}`);
    else await client.query(setAll('SESSION', settings));
  },
});
