import { ConnectorError } from '../connector-error';
import { LISTED } from '../limits';
import type { Source, TableName } from '../schema';
import type { Connector, Extract } from '../types';
import { jsonLines } from './json-lines';
import { writeNewTable } from './new-table';
import { type Dialect, qualified, type Session } from './session';
import { update } from './update';

type Open = (access: 'read' | 'write') => Promise<Session>;

/** All that databases do alike. A session that closes without a commit leaves nothing behind. */
export function databaseConnector(dialect: Dialect, open: Open): Connector {
  async function using<Result>(access: 'read' | 'write', work: (session: Session) => Promise<Result>) {
    const session = await open(access);
    try {
      return await work(session);
    } finally {
      session.close();
    }
  }
  return {
    test: () => using('read', async () => {}),
    list: (prefix = '') =>
      using('read', async (session) => {
        const tables = await session.tables(prefix, LISTED + 1);
        return { sources: tables.slice(0, LISTED), isCut: tables.length > LISTED };
      }),
    async read(source) {
      const session = await open('read');
      return extract(session, dialect, source).catch((error) => {
        session.close();
        throw error;
      });
    },
    writeTable: (table) => using('write', (session) => writeNewTable(session, dialect, table)),
    update: (changes) =>
      using('write', async (session) => {
        const shape = await shapeOf(session, changes.target);
        await session.requireTransactions?.(changes.target);
        const outcomes = await update(session, shape, changes);
        await changes.beforeCommit?.(outcomes);
        await session.run(changes.isDryRun ? 'ROLLBACK' : 'COMMIT');
        return outcomes;
      }),
  };
}

async function shapeOf(session: Session, target: TableName) {
  const found = await session.describe(target);
  if (found) return { kind: found.kind, columns: found.columns, key: found.key };
  throw new ConnectorError('missing', `There is no table ${target.table}, or this user may not see it.`);
}

async function select(session: Session, dialect: Dialect, source: Source) {
  if ('file' in source)
    throw new ConnectorError('rejected', 'A database has no files. Name a table or a query.');
  if ('query' in source) {
    const { columns, batches } = await session.select(source.query);
    return { name: 'query', shape: { kind: dialect.kind, columns, key: [] }, batches };
  }
  const shape = await shapeOf(session, source);
  const names = shape.columns.map(({ name }) => dialect.quote(name));
  const order = shape.key.length > 0 ? ` ORDER BY ${shape.key.map(dialect.quote).join(', ')}` : '';
  const { batches } = await session.select(
    `SELECT ${names.join(', ')} FROM ${qualified(dialect, source)}${order}`,
  );
  return { name: source.table.replace(/[/\\\p{Cc}]/gu, '_'), shape, batches };
}

async function extract(session: Session, dialect: Dialect, source: Source): Promise<Extract> {
  const { name, shape, batches } = await select(session, dialect, source);
  const encode = jsonLines(shape.columns);
  const rest = batches[Symbol.asyncIterator]();
  const first = await rest.next();
  if (first.done)
    throw new ConnectorError('empty', `The ${'query' in source ? 'query' : 'table'} has no rows.`);
  const start = encode(first.value);
  async function* bytes() {
    try {
      yield start;
      for (let batch = await rest.next(); !batch.done; batch = await rest.next()) yield encode(batch.value);
    } finally {
      session.close();
    }
  }
  return { name: `${name}.jsonl`, shape, bytes: bytes() };
}
