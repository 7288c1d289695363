import { readFile } from 'node:fs/promises';
import pg from 'pg';
import { until } from './until';

/** One attempt at a run. */
export interface Attempt {
  readonly run: string;
  readonly attempt: number;
  readonly process: string;
}

export interface Gate {
  /** Waits for a transaction to come to the gate. */
  caught(): Promise<{ process: string; backend: number }>;
  open(): Promise<void>;
}

/** The test's own view of the database, through the triggers of `probes.sql`. */
export class Probe {
  private readonly pool: pg.Pool;

  constructor(url: string) {
    // Connections are lost on purpose.
    const ignore = () => {};
    this.pool = new pg.Pool({ connectionString: url });
    this.pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  }

  async install(): Promise<void> {
    await this.pool.query(await readFile(new URL('probes.sql', import.meta.url), 'utf8'));
  }

  async rows<Row extends object>(sql: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.pool.query(sql, values)).rows;
  }

  /** Waits for a query to have a row. */
  first<Row extends object>(what: string, sql: string, ...values: unknown[]): Promise<Row> {
    return until(what, async () => (await this.rows<Row>(sql, ...values))[0]);
  }

  /** The newest event, to tell later ones by. */
  async mark(): Promise<number> {
    return (await this.rows<{ id: number }>('SELECT coalesce(max(id), 0) AS id FROM faults.event'))[0].id;
  }

  async close(name: string): Promise<Gate> {
    const holder = await this.pool.connect();
    const lock = 'SELECT pg_backend_pid() AS pid WHERE pg_try_advisory_lock(0, hashtext($1))';
    const { pid } = await until(
      `the gate “${name}” closes`,
      async () => (await holder.query(lock, [name])).rows[0],
    );
    return {
      caught: () =>
        this.first(
          `a process is ${name}`,
          'SELECT application_name AS process, pid AS backend FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))',
          pid,
        ),
      async open() {
        // If Postgres has been restarted, the gate has gone with it.
        await holder.query('SELECT pg_advisory_unlock_all()').then(() => holder.release(), holder.release);
      },
    };
  }

  /** Waits for an attempt that is under way at a stage, by a given process or by any. */
  atWork(stage: string, process?: string): Promise<Attempt> {
    return this.first(
      `a run is at work in the stage ${stage}`,
      `SELECT run, attempt, process FROM "Run" r JOIN faults.event e USING (attempt)
       WHERE e.run = r.id AND what = 'claimed' AND state = 'running' AND e.stage = $1 AND process = coalesce($2, process)
       ORDER BY e.id DESC`,
      stage,
      process,
    );
  }

  /** Waits for a later attempt to be claimed, or published, and gives its number. */
  async takenOver({ run, attempt }: Attempt, what: 'claimed' | 'published' = 'published'): Promise<number> {
    const sql = 'SELECT attempt FROM faults.event WHERE run = $1 AND attempt > $2 AND what = $3';
    return (await this.first<Attempt>(`another attempt at ${run} is ${what}`, sql, run, attempt, what))
      .attempt;
  }

  async hasHeardFrom(process: string, since = 0): Promise<boolean> {
    const sql = `SELECT FROM faults.event WHERE process = $1 AND what = 'alive' AND id > $2 LIMIT 1`;
    return (await this.rows(sql, process, since)).length > 0;
  }

  async heardFrom(process: string, since?: number): Promise<void> {
    await until(`${process} is alive`, () => this.hasHeardFrom(process, since));
  }
}
