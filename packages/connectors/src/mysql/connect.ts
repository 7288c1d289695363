import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import mysql, { type FieldPacket, type PrepareStatementInfo, type QueryError, type TypeCast } from 'mysql2';
import { ConnectorError } from '../connector-error';
import { CONNECT_MS, SILENCE_MS } from '../limits';
import type { Settings } from '../schema';
import { Line } from '../sql/line';
import { Misfit } from '../sql/misfit';
import type { Row } from '../sql/session';
import type { Reach } from '../types';
import { MYSQL, SESSION } from './dialect';
import { rowSpeller } from './values';

const BATCH_ROWS = 2_000;
/** The rest of `sql_mode` stays, as a query was written for it. */
const READING = [
  `${SESSION}, net_write_timeout = ${SILENCE_MS / 1000}, sql_mode = REPLACE(@@sql_mode, 'PAD_CHAR_TO_FULL_LENGTH', '')`,
  'SET SESSION TRANSACTION READ ONLY',
  'START TRANSACTION',
];
/** A server may be set to cut every result short, and to spell it in another character set. */
const ALWAYS = ['SET SESSION sql_select_limit = 18446744073709551615', MYSQL.inUtf8];

/** Refusals of a value whose SQLSTATE does not say so: cut, too long a column, a generated one, a failed check. */
const MISFITS = [1265, 1366, 1074, 1906, 3105, 3819];
const CODES = {
  denied: [1044, 1045, 1130, 1142, 1143, 1698],
  missing: [1049, 1146],
  exists: [1050],
  unreachable: [1040, 1053, 1205, 1213, 1317, 1927],
} as const;

function wordAnswer(error: unknown): ConnectorError | undefined {
  const { errno = 0, sqlState, code, message } = error as QueryError;
  if (code === 'HANDSHAKE_NO_SSL_SUPPORT')
    return new ConnectorError(
      'rejected',
      'The server does not offer TLS. Turn TLS off, if the network is safe.',
    );
  if (code === 'HANDSHAKE_SSL_ERROR')
    return new ConnectorError('rejected', `The server’s certificate was not accepted: ${message}`);
  if (errno <= 0) return undefined;
  const said = `The server says: ${message.replace(/\.$/, '')}.`;
  if (/^(22|23|45)/.test(sqlState ?? '') || MISFITS.includes(errno)) return new Misfit(said);
  const known = Object.entries(CODES).find(([, numbers]) => numbers.some((number) => number === errno));
  return new ConnectorError((known?.[0] as keyof typeof CODES) ?? 'rejected', said);
}

/** The driver would make objects of these, and lose a part. */
const asBytes: TypeCast = (field, next) =>
  ['GEOMETRY', 'VECTOR'].includes(field.type) ? field.buffer() : next();

export type Client = Awaited<ReturnType<typeof connect>>;

/** Connects and begins a transaction. */
export async function connect(settings: Settings<'mysql'>, reach: Reach, access: 'read' | 'write') {
  const { host, port, database, user, password } = settings;
  const line = new Line(settings, wordAnswer, reach.signal);
  const { tls } = line;
  const client = mysql.createConnection({
    ...{ host, port, database, user, password },
    // Node checks a certificate against `_host`, which it leaves as "localhost" for an IP address.
    stream: Object.assign(line.dial(), { _host: host }),
    ssl: tls && {
      ca: settings.ca || undefined,
      rejectUnauthorized: tls.rejectUnauthorized,
      verifyIdentity: true,
    },
    // Or a server could ask for this machine's files.
    flags: ['-LOCAL_FILES'],
    charset: 'utf8mb4',
    connectTimeout: 0,
    rowsAsArray: true,
    dateStrings: true,
    jsonStrings: true,
    supportBigNumbers: true,
    bigNumberStrings: true,
  });
  client.on('error', line.fail);
  const run = (sql: string) => line.wait(() => client.promise().query(sql));
  try {
    await line.wait(promisify(client.connect.bind(client)), CONNECT_MS);
    if (access === 'read') line.limitBytes((client as unknown as { stream: Readable }).stream);
    for (const statement of [...ALWAYS, ...(access === 'read' ? READING : MYSQL.begin)]) await run(statement);
  } catch (error) {
    line.close();
    throw error;
  }

  return {
    run,
    close() {
      // Says goodbye first, or the server would log a lost client.
      if (!line.socket.destroyed) client.end(() => {});
      line.close();
    },
    async execute(sql: string, values: (string | null)[] = []): Promise<Row[]> {
      const [rows, fields] = await line.wait(() =>
        client.promise().execute({ sql, typeCast: asBytes }, values),
      );
      return Array.isArray(rows) ? (rows as unknown[][]).map(rowSpeller(fields)) : [];
    },
    /** Has the server parse a statement, which it does not run. Gives its result's columns. */
    async prepare(sql: string): Promise<FieldPacket[]> {
      const statement = await line.wait(() =>
        promisify<string, PrepareStatementInfo>(client.prepare.bind(client))(sql),
      );
      return (statement as unknown as { columns: FieldPacket[] }).columns;
    },
    /** The server waits while the reader does. */
    async *stream(sql: string, expected: readonly FieldPacket[]): AsyncGenerator<Row[]> {
      const needsCast = expected.some(({ columnType }) =>
        [mysql.Types.GEOMETRY, mysql.Types.VECTOR].includes(columnType ?? 0),
      );
      let spell = rowSpeller(expected);
      const stream = client
        .execute({ sql, ...(needsCast && { typeCast: asBytes }) })
        .on('fields', (fields: FieldPacket[]) => {
          spell = rowSpeller(fields);
        })
        .stream({ highWaterMark: BATCH_ROWS });
      const rows = stream[Symbol.asyncIterator]();
      const nextBatch = async () => {
        const batch: Row[] = [];
        for (let row = await rows.next(); !row.done; row = await rows.next())
          if (batch.push(spell(row.value)) === BATCH_ROWS) break;
        return batch;
      };
      for (let batch = await line.wait(nextBatch); batch.length > 0; batch = await line.wait(nextBatch))
        yield batch;
    },
  };
}
