import { ConnectorError } from '../connector-error';
import type { Settings, SourceColumn } from '../schema';
import { databaseConnector } from '../sql/database';
import { attempt, Misfit } from '../sql/misfit';
import { type Keyed, qualified, type Row, type Session } from '../sql/session';
import type { Connector, Reach, Value } from '../types';
import { describeFields, describeTable, listTables } from './catalogue';
import { connect, type Query } from './connect';
import { POSTGRES, spelt, stringLiteral } from './dialect';

const FETCH = 'FETCH 2000 FROM extract';
/** Postgres cuts a longer name short, and only gives notice. */
const NAME_BYTES = 63;
const { quote } = POSTGRES;

export const postgres = (settings: Settings<'postgres'>, reach: Reach): Connector =>
  databaseConnector(POSTGRES, async (access) => {
    const { query, close } = await connect(settings, reach, access);
    return sessionOn(query, close);
  });

/** Rows travel as one bound array for each column, and are `v` in the statement, with `c0`, `c1`… and `place`. */
function bound(rows: readonly Row[]): [from: string, arrays: Value[][]] {
  const arrays = rows[0].map((_, at) => rows.map((row) => row[at]));
  const [parameters, names] = [arrays.map((_, at) => `$${at + 1}::text[]`), arrays.map((_, at) => `c${at}`)];
  return [`unnest(${parameters}) WITH ORDINALITY AS v(${names}, place)`, arrays];
}

function sessionOn(query: Query, close: () => void): Session {
  let casts = new Map<Value, Value>();
  const given = ({ name }: SourceColumn, at: number) => `v.c${at}::${casts.get(name)}`;
  const hasKey = ({ key }: Keyed) =>
    key
      .flatMap((column, at) => {
        const name = `t.${quote(column.name)}`;
        return [`${name} = ${given(column, at)}`, spelt(column, name, `v.c${at}`) ?? []].flat();
      })
      .join(' AND ');

  const session: Session = {
    run: query,
    close,
    tables: (prefix, most) => listTables(query, prefix, most),
    async describe(target) {
      const table = await describeTable(query, target);
      if (table) casts = table.casts;
      return table;
    },
    async select(text) {
      // Every row will be read, so the plan should not favour the first.
      await query('SET LOCAL cursor_tuple_fraction = 1');
      await query(`DECLARE extract NO SCROLL CURSOR FOR ${text}`).catch((error) => {
        if (error?.code !== 'rejected') throw error;
        throw new ConnectorError(
          'rejected',
          `${error.message} The query must be one SELECT that changes nothing.`,
        );
      });
      const { fields, rows } = await query(FETCH);
      return { columns: await describeFields(query, fields), batches: fetchAll(query, rows) };
    },
    async find(keyed, keys) {
      const [from, arrays] = bound(keys);
      const names = keyed.columns.map(({ name }) => `t.${quote(name)}`);
      const table = qualified(POSTGRES, keyed.target);
      const text = `SELECT v.place - 1, ${names} FROM ${from} JOIN ${table} AS t ON ${hasKey(keyed)} FOR NO KEY UPDATE OF t`;
      return (await query(text, arrays)).rows;
    },
    async set(keyed, rows) {
      const [from, arrays] = bound(rows);
      const sets = keyed.columns.map(
        (column, at) => `${quote(column.name)} = ${given(column, keyed.key.length + at)}`,
      );
      await query(
        `UPDATE ${qualified(POSTGRES, keyed.target)} AS t SET ${sets} FROM ${from} WHERE ${hasKey(keyed)}`,
        arrays,
      );
    },
    async stored({ type }, values) {
      const [from, arrays] = bound(values.map((value) => [value]));
      let stored: Value[] = [];
      const fault = await attempt(session, async () => {
        const { rows } = await query('SELECT to_regtype($1)', [type]);
        if (rows[0][0] === null) return new Misfit(`This database has no type ${type}.`);
        stored = (await query(`SELECT c0::${type} FROM ${from} ORDER BY place`, arrays)).rows.flat();
      });
      if (fault) throw fault;
      return stored;
    },
    async create(target, columns, comment, batches) {
      const long = [target.table, ...columns.map(({ name }) => name)].find(
        (name) => Buffer.byteLength(name) > NAME_BYTES,
      );
      if (long)
        throw new ConnectorError(
          'rejected',
          `The name ${long} is over Postgres’s limit of ${NAME_BYTES} bytes.`,
        );
      const table = qualified(POSTGRES, target);
      await query(`CREATE TABLE ${table} (${columns.map(({ name, type }) => `${quote(name)} ${type}`)})`);
      await query(`COMMENT ON TABLE ${table} IS ${stringLiteral(comment)}`);
      for (const rows of batches) {
        if (rows.some((row) => row.some((value) => value?.includes('\0'))))
          throw new ConnectorError('rejected', 'A cell holds a NUL character, which Postgres cannot store.');
        const [from, arrays] = bound(rows);
        await query(
          `INSERT INTO ${table} SELECT ${columns.map(({ type }, at) => `c${at}::${type}`)} FROM ${from}`,
          arrays,
        );
      }
    },
  };
  return session;
}

/** Asks for the next batch before it gives this one, so that the server works meanwhile. */
async function* fetchAll(query: Query, first: Row[]): AsyncGenerator<Row[]> {
  for (let rows = first; rows.length > 0; ) {
    const next = query(FETCH);
    // Nobody waits for it if the reader stops here.
    next.catch(() => {});
    yield rows;
    ({ rows } = await next);
  }
}
