import pg from 'pg';
import { ConnectorError } from '../connector-error';
import { CONNECT_MS } from '../limits';
import type { Settings } from '../schema';
import { Line } from '../sql/line';
import { Misfit } from '../sql/misfit';
import type { Reach, Value } from '../types';
import { POSTGRES } from './dialect';
import { IDENTITY_SQL } from './identity';

const { BOOL, BPCHAR } = pg.types.builtins;
const asSent = (text: string) => text;
const PARSERS: Record<number, typeof asSent> = {
  [BOOL]: (text) => (text === 't' ? 'true' : 'false'),
  // To Postgres, the padding of char(n) is no part of the value.
  [BPCHAR]: (text) => text.replace(/(?<! ) +$/, ''),
};
const types = { getTypeParser: (oid: number) => PARSERS[oid] ?? asSent } as pg.CustomTypesConfig;

/** By SQLSTATE. Only the message is passed on, as the detail may quote a whole row. */
function wordAnswer(error: unknown): ConnectorError | undefined {
  if (error instanceof Error && /does not support SSL/.test(error.message))
    return new ConnectorError(
      'rejected',
      'The server does not offer TLS. Turn TLS off, if the network is safe.',
    );
  if (error instanceof Error && /^SASL: /.test(error.message))
    return new ConnectorError('denied', 'Signing in to Postgres failed. Check the password.');
  if (!(error instanceof pg.DatabaseError)) return undefined;
  const { code = '' } = error;
  const said = `Postgres says: ${error.message}.`;
  if (/^(22|23|44|P0|428C9)/.test(code)) return new Misfit(said);
  if (/^(28|42501)/.test(code)) return new ConnectorError('denied', said);
  if (/^(3D|3F|42P01)/.test(code)) return new ConnectorError('missing', said);
  if (code === '42P07') return new ConnectorError('exists', said);
  return new ConnectorError(/^(08|40|53|55P03|57)/.test(code) ? 'unreachable' : 'rejected', said);
}

export type Query = (text: string, values?: unknown[]) => Promise<pg.QueryArrayResult<Value[]>>;

/** Connects and begins a transaction, unless the database is Emend's own. */
export async function connect(settings: Settings<'postgres'>, reach: Reach, access: 'read' | 'write') {
  const { host, port, database, user, password } = settings;
  const line = new Line(settings, wordAnswer, reach.signal);
  const client = new pg.Client({
    ...{ host, port, database, user, types },
    // Given a blank one, pg would send the password of this machine's environment.
    password: () => password,
    ssl: line.tls ?? false,
    application_name: 'Emend',
    stream: () => Object.assign(line.socket, { connect: () => line.dial() }),
  });
  client.on('error', line.fail);
  // The extended protocol takes one statement only.
  const query: Query = (text, values) =>
    line.wait(() =>
      client.query({ text, values, rowMode: 'array', queryMode: 'extended' } as pg.QueryArrayConfig),
    );
  try {
    await line.wait(() => client.connect(), CONNECT_MS);
    if (access === 'read') line.limitBytes(client.connection.stream);
    // A deferred constraint would fail only at the commit, which a dry run never reaches.
    const mode = access === 'read' ? 'SET TRANSACTION READ ONLY' : 'SET CONSTRAINTS ALL IMMEDIATE';
    await line.wait(() => client.query([...POSTGRES.begin, mode].join(';')));
    if ((await query(IDENTITY_SQL)).rows[0][0] === reach.ownDatabase)
      throw new ConnectorError(
        'forbidden',
        'This is Emend’s own database, which a connection may not reach.',
      );
  } catch (error) {
    line.close();
    throw error;
  }
  const close = () => {
    // Says goodbye first, or the server would log a lost client.
    client.end().catch(() => {});
    line.close();
  };
  return { query, close };
}
