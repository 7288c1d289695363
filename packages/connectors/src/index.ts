import type { Connection } from './schema';
import type { Connector, Reach } from './types';

export { ConnectorError } from './connector-error';
export { fromUrl } from './from-url';
export { changesAsSql } from './sql/changes-as-sql';
export { blankIn, valueRead } from './sql/nulls';
export type { Change, Connector, Extract, Outcome, Reach, Value } from './types';

/** Loads the kind's driver, and connects to nothing yet. */
export async function connectorFor(connection: Connection, reach: Reach = {}): Promise<Connector> {
  switch (connection.kind) {
    case 'postgres':
      return (await import('./postgres/postgres')).postgres(connection, reach);
    case 'mysql':
      return (await import('./mysql/mysql')).mysql(connection, reach);
    case 's3':
      return (await import('./s3/s3')).s3(connection, reach);
    case 'https':
      return (await import('./https')).https(connection, reach);
  }
}
