import { ConnectorError } from '../connector-error';
import type { Settings, SourceColumn } from '../schema';
import { databaseConnector } from '../sql/database';
import { type Keyed, qualified, type Row, type Session } from '../sql/session';
import type { Connector, Reach } from '../types';
import { describeTable, listTables, requireTransactions } from './catalogue';
import { type Client, connect } from './connect';
import { assignable, bytesOf, comparable, MYSQL, spelt } from './dialect';
import { columnOf } from './values';

const { quote } = MYSQL;
const STAGE = 'emend_staged_rows';
const OPTIONS = 'ENGINE = InnoDB DEFAULT CHARSET = utf8mb4';

export const mysql = (settings: Settings<'mysql'>, reach: Reach): Connector =>
  databaseConnector(MYSQL, async (access) => sessionOn(await connect(settings, reach, access)));

/** Rows travel as one bound JSON list of hexadecimal, and are `v` in the statement, with `c0`, `c1`… and `place`. */
function bound(columns: readonly SourceColumn[], rows: readonly Row[]): [from: string, values: [string]] {
  // An empty string goes as one letter, as some versions cannot tell it from a null here.
  const hex = (value: string | null, at: number) =>
    value === null ? null : `x${bytesOf(columns[at], value).toString('hex')}`;
  const paths = columns.map((_, at) => `c${at} LONGTEXT PATH '$[${at}]'`);
  // Within a query of its own, as MySQL cannot lock it.
  const from = `(SELECT * FROM JSON_TABLE(?, '$[*]' COLUMNS (place FOR ORDINALITY, ${paths})) AS list) AS v`;
  return [from, [JSON.stringify(rows.map((row) => row.map(hex)))]];
}

const bytesAt = (at: number) => `UNHEX(SUBSTRING(v.c${at}, 2))`;
const textAt = ({ family }: SourceColumn, at: number) =>
  family === 'binary' ? bytesAt(at) : `CONVERT(${bytesAt(at)} USING utf8mb4)`;
const valueAt = (column: SourceColumn, at: number) => assignable(column, textAt(column, at));
const definitions = (columns: readonly SourceColumn[]) =>
  columns.map(({ name, type }) => `${quote(name)} ${type} NULL`);

function sessionOn(client: Client): Session {
  const { run, execute } = client;
  let described: Awaited<ReturnType<typeof describeTable>>;

  function joined({ target, key }: Keyed, from: string): string {
    const conditions = key.map((column, at) => {
      const [name, text] = [`t.${quote(column.name)}`, textAt(column, at)];
      const own = described?.collations.get(column.name);
      if (!own || column.family !== 'text') return `${name} = ${comparable(column, text)}`;
      // In the column's own collation, so that its index is used.
      const indexed = `CONVERT(${text} USING ${quote(own.set)}) COLLATE ${quote(own.collation)}`;
      return `${name} = ${indexed} AND ${spelt(name, bytesAt(at))}`;
    });
    return `${from} JOIN ${qualified(MYSQL, target)} AS t ON ${conditions.join(' AND ')}`;
  }

  /** A temporary table, which goes with the connection however that ends. */
  async function stage(columns: readonly SourceColumn[], batches: Iterable<readonly Row[]>) {
    await run(`DROP TEMPORARY TABLE IF EXISTS ${STAGE}`);
    await run(`CREATE TEMPORARY TABLE ${STAGE} (${definitions(columns)}) ${OPTIONS}`);
    for (const rows of batches) {
      const [from, values] = bound(columns, rows);
      await execute(`INSERT INTO ${STAGE} SELECT ${columns.map(valueAt)} FROM ${from}`, values);
    }
  }

  return {
    run,
    close: client.close,
    tables: (prefix, most) => listTables(client, prefix, most),
    async describe(target) {
      described = await describeTable(client, target);
      return described;
    },
    requireTransactions: (target) => requireTransactions(client, target),
    async select(given) {
      const query = given.replace(/;\s*$/, '');
      // A read-only transaction still allows SET GLOBAL, KILL and INTO OUTFILE. Only a query parses both ways.
      const parse = async () => {
        await client.prepare(`SELECT 1 FROM (${query}\n) AS query`);
        return client.prepare(query);
      };
      const fields = await parse().catch((error) => {
        if (error?.code !== 'rejected') throw error;
        throw new ConnectorError(
          'rejected',
          `${error.message} The query must be one SELECT that changes nothing.`,
        );
      });
      return { columns: fields.map(columnOf), batches: client.stream(query, fields) };
    },
    find(keyed, keys) {
      const [from, values] = bound(keyed.key, keys);
      const names = keyed.columns.map(({ name }) => `t.${quote(name)}`);
      return execute(`SELECT v.place - 1, ${names} FROM ${joined(keyed, from)} FOR UPDATE`, values);
    },
    async set(keyed, rows) {
      const { key, columns } = keyed;
      const [from, values] = bound([...key, ...columns], rows);
      const sets = columns.map(
        (column, at) => `t.${quote(column.name)} = ${valueAt(column, key.length + at)}`,
      );
      await execute(`UPDATE ${joined(keyed, from)} SET ${sets}`, values);
    },
    async stored(column, values) {
      await stage([column], [values.map((value) => [value])]);
      return (await execute(`SELECT * FROM ${STAGE}`)).flat();
    },
    async create(target, columns, comment, batches) {
      await stage(columns, batches);
      // To create a table commits, so it is made and filled by one statement.
      await run(
        `CREATE TABLE ${qualified(MYSQL, target)} (${definitions(columns)}) ${OPTIONS} COMMENT '${comment}' SELECT * FROM ${STAGE}`,
      );
    },
  };
}
