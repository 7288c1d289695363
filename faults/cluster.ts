import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { startMailServer } from '@emend/core/testing/receivers';
import { type LocalPostgres, migrate, startLocalPostgres } from '@emend/database';
import getPort from 'get-port';
import { checkout } from '../apps/launcher/src/bootstrap/checkout.js';
import { Child } from './child';
import { Probe } from './probe';
import { until } from './until';

export type QueueKind = 'Postgres' | 'Redis';

const HOST = '127.0.0.1';
const WEB = join(checkout, 'apps/web/.next/standalone/apps/web/server.js');
const WORKER = join(checkout, 'apps/worker/dist/main.js');
const WORKER_COUNT = 2;
/** Most processes here live for seconds, and would spend over half of that on optimising code that they hardly run. */
const SHORT_LIVED = ['--liftoff-only', '--no-opt', '--sparkplug', '--single-threaded-gc'];

/** Postgres, Redis, a mail server, two web processes and two workers, on loopback, with their files and logs in one folder. */
export class Cluster {
  probe!: Probe;
  mailServer!: Awaited<ReturnType<typeof startMailServer>>;
  queue?: QueueKind;
  webUrls: string[] = [];
  redisUrl = '';
  private postgres?: LocalPostgres;
  private readonly children = new Map<string, Child>();
  private readonly secret = randomBytes(32).toString('hex');
  private workersStarted = 0;
  private isStopping = false;

  constructor(
    readonly folder: string,
    private readonly leaseSeconds: number,
    private readonly onDeath: (error: Error) => void,
  ) {}

  get databaseUrl(): string {
    return this.postgres?.url ?? '';
  }

  get workers(): Child[] {
    return [...this.children.values()].filter(({ name }) => name.startsWith('worker'));
  }

  async start(): Promise<void> {
    await this.startPostgres();
    await migrate(this.databaseUrl);
    this.probe = new Probe(this.databaseUrl);
    await this.probe.install();
    this.mailServer = await startMailServer();
    const address = async (scheme: string) => `${scheme}://${HOST}:${await getPort({ host: HOST })}`;
    this.webUrls = [await address('http'), await address('http')];
    this.redisUrl = await address('redis');
  }

  /** A change of queue starts every web process and worker afresh. */
  async useQueue(queue: QueueKind): Promise<void> {
    if (queue === this.queue) return;
    for (const name of [...this.children.keys()]) await this.kill(name);
    this.queue = queue;
    await this.mend();
  }

  /** Replaces what has been killed, without waiting for it to be ready. */
  refill(): void {
    if (this.queue === 'Redis' && !this.children.has('redis')) {
      this.add('redis', [
        'redis-server',
        '--bind',
        HOST,
        '--port',
        new URL(this.redisUrl).port,
        '--save',
        '',
      ]);
    }
    for (const [index, url] of this.webUrls.entries()) {
      const address = { HOSTNAME: HOST, PORT: new URL(url).port };
      if (!this.children.has(`web-${index}`)) this.addNode(`web-${index}`, WEB, address);
    }
    while (this.workers.length < WORKER_COUNT) this.addWorker();
  }

  /** Waits until every part is there and well. */
  async mend(): Promise<void> {
    this.refill();
    for (const url of this.webUrls) {
      const isHealthy = async () => (await fetch(`${url}/api/health`).catch(() => null))?.ok;
      await until(`${url} is healthy`, isHealthy, 100);
    }
    for (const { name } of this.workers) await this.probe.heardFrom(name);
  }

  addWorker(env: Record<string, string> = {}): Child {
    return this.addNode(`worker-${++this.workersStarted}`, WORKER, { EMEND_THREADS: '1', ...env });
  }

  child(name: string): Child {
    const child = this.children.get(name);
    if (!child) throw new Error(`${name} is not running.`);
    return child;
  }

  async kill(name: string): Promise<void> {
    await this.child(name).kill();
    this.children.delete(name);
  }

  async restartPostgres(mode: 'fast' | 'immediate'): Promise<void> {
    await (mode === 'immediate' ? this.postgres?.crash() : this.postgres?.stop());
    await this.startPostgres(Number(new URL(this.databaseUrl).port));
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.all([...this.children.values()].map((child) => child.kill()));
    await this.postgres?.crash();
    await this.mailServer?.close();
  }

  private async startPostgres(port?: number) {
    // Only processes crash here, never the machine, so nothing needs to reach the disk.
    this.postgres = await startLocalPostgres(join(this.folder, 'postgres'), { port, durable: false });
    if (this.isStopping) await this.postgres.crash();
  }

  private add(name: string, command: string[], env: Record<string, string | undefined> = {}): Child {
    if (this.isStopping) throw new Error('The test is stopping.');
    this.children.set(name, new Child(name, command, this.folder, env, this.onDeath));
    return this.child(name);
  }

  private addNode(name: string, file: string, env: Record<string, string>): Child {
    return this.add(name, [process.execPath, ...SHORT_LIVED, file], {
      NODE_ENV: 'production',
      NEXT_TELEMETRY_DISABLED: '1',
      DATABASE_URL: `${this.databaseUrl}?application_name=${name}`,
      REDIS_URL: this.queue === 'Redis' ? this.redisUrl : undefined,
      EMEND_SECRET: this.secret,
      // As behind a proxy, both web processes go by one address.
      EMEND_URL: this.webUrls[0],
      EMEND_SMTP_URL: this.mailServer.smtpUrl,
      EMEND_MAIL_FROM: 'emend@example.com',
      EMEND_LEASE_SECONDS: String(this.leaseSeconds),
      ...env,
    });
  }
}
