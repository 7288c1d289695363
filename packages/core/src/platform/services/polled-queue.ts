import { setTimeout } from 'node:timers/promises';
import { DEFAULT_SCHEMA, PostgresConnection, PostgresQueueBackend } from 'bullmq';
import pg from 'pg';
import { poolWith } from './pooler';

const POLL_MS = 200;
const QUERY_LIMIT_MS = 60_000;

/**
 * BullMQ on Postgres behind a pooler, where LISTEN does not work. One query looks for messages on behalf of all the
 * consumers. They share a few connections too, as in session mode each takes one of the pooler's.
 */
export function polledQueue(databaseUrl: string, logError: (error: Error) => void) {
  const settings = { search_path: DEFAULT_SCHEMA, statement_timeout: QUERY_LIMIT_MS };
  const pool = new pg.Pool({ ...poolWith(databaseUrl, settings), max: 2 });
  // Each queue and consumer listens for its errors.
  pool.setMaxListeners(0).on('connect', (client) => client.on('error', logError));

  let nextPoll: Promise<string[]> | undefined;
  async function poll() {
    try {
      await setTimeout(POLL_MS);
      if (pool.ending) return [];
      const { rows } = await pool.query(`SELECT DISTINCT queue FROM job WHERE state = 'waiting'`);
      return rows.map(({ queue }) => queue);
    } finally {
      nextPoll = undefined;
    }
  }

  class PolledBackend extends PostgresQueueBackend {
    private isInterrupted = false;

    override async waitForJob(seconds: number) {
      const deadline = Date.now() + seconds * 1000;
      do {
        nextPoll ??= poll();
        if ((await nextPoll).includes(this.queueName)) return { member: this.queueName, score: 0 };
      } while (Date.now() < deadline && !this.isInterrupted && !this.closing);
      return null;
    }

    override async disconnectBlocking() {
      this.isInterrupted = true;
    }

    override async reconnectBlocking() {
      this.isInterrupted = false;
    }
  }

  return {
    backend: (name: string) => new PolledBackend(new PostgresConnection(pool), name, { connection: pool }),
    options: { connection: pool },
    close: () => pool.end(),
  };
}
