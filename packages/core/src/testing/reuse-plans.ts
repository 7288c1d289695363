import { withConnection } from '@emend/database';
import pg from 'pg';

/**
 * Has Postgres plan each query once a connection, as on a few rows that is half of its work. Call it before the
 * databases are first used. It gives the function that ends this.
 */
export async function reusePlans(databaseUrls: readonly string[]): Promise<() => void> {
  for (const url of databaseUrls)
    await withConnection(url, (client) =>
      client.query(`ALTER DATABASE "${client.database}" SET plan_cache_mode = force_generic_plan`),
    );
  const { query } = pg.Client.prototype;
  const names = new Map<string, string>();
  // Not a spy, which would keep the arguments of millions of calls.
  pg.Client.prototype.query = function (this: pg.Client, config: pg.QueryConfig, ...rest: unknown[]) {
    if (!config.values?.length) return Reflect.apply(query, this, [config, ...rest]);
    const name = names.get(config.text) ?? `query${names.size}`;
    names.set(config.text, name);
    return Reflect.apply(query, this, [{ ...config, name }, ...rest]);
  } as typeof query;
  return () => {
    pg.Client.prototype.query = query;
  };
}
