import { PrismaPg } from '@prisma/adapter-pg';
import { Prisma, PrismaClient } from '../../generated/client';
import { poolWith } from './pooler';

// Postgres refuses NUL in text and JSON, and dirty data has it. It is stored as U+0001 "0", and U+0001 as
// U+0001 "1". Every query passes through here, so no other code has to remember, unless it sends JSON or reads bytes as text.
export const escapeText = (text: string) =>
  text.includes('\0') || text.includes('\u0001')
    ? text.toWellFormed().replaceAll('\u0001', '\u00011').replaceAll('\0', '\u00010')
    : text.toWellFormed();
export const unescapeText = (text: string) =>
  text.includes('\u0001') ? text.replaceAll('\u00010', '\0').replaceAll('\u00011', '\u0001') : text;

function mapText(value: unknown, map: (text: string) => string): unknown {
  if (typeof value === 'string') return map(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => mapText(item, map));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (value instanceof Prisma.Sql) {
    return new Prisma.Sql(
      value.strings,
      value.values.map((item) => mapText(item, map)),
    );
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  // Copied only if something in it changes, which is rare, and a result may have a million of these.
  const record = value as Record<string, unknown>;
  let changed: Map<string, unknown> | undefined;
  for (const key in record) {
    const item = mapText(record[key], map);
    if (item !== record[key] || map(key) !== key) changed = (changed ?? new Map()).set(key, item);
  }
  if (!changed) return value;
  return Object.fromEntries(
    Object.entries(record).map(([key, item]) => [map(key), changed.get(key) ?? item]),
  );
}

/** How long one query may take, waits for locks included. A run's is long enough to write a million rows. */
export const QUERY_LIMITS_MS = { request: 60_000, run: 300_000 };

/** For the rare request whose one query is as large as a run's. It holds until the transaction ends. */
export const allowLongQueries = (tx: Transaction) =>
  tx.$executeRaw`SELECT set_config('statement_timeout', ${`${QUERY_LIMITS_MS.run}`}, true)`;

/** Whether Postgres ended a query at its time limit. */
export const isQueryTimeout = (error: unknown): boolean =>
  JSON.stringify(error instanceof Error && [error.cause, (error as { meta?: unknown }).meta]).includes(
    '"originalCode":"57014"',
  );

/** Postgres ends a transaction whose process is silent for `silenceMs`, or a frozen one would keep its locks for ever. */
export function connectDatabase(connectionString: string, silenceMs: number, queryLimitMs: number) {
  return new PrismaClient({
    adapter: new PrismaPg(
      poolWith(connectionString, {
        idle_in_transaction_session_timeout: silenceMs,
        statement_timeout: queryLimitMs,
        // After a large write the planner expects long queries, and compiling each takes far longer than running it.
        jit: 'off',
      }),
    ),
    // As in production. Any other format takes a stack trace for every query.
    errorFormat: 'minimal',
    transactionOptions: { maxWait: 10_000, timeout: QUERY_LIMITS_MS.run },
  }).$extends({
    query: {
      async $allOperations({ args, query }) {
        return mapText(await query(mapText(args, escapeText)), unescapeText);
      },
    },
  });
}

export type Database = ReturnType<typeof connectDatabase>;
export type Transaction = Parameters<
  Extract<Parameters<Database['$transaction']>[0], (tx: never) => unknown>
>[0];
