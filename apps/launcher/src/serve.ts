import { once } from 'node:events';
import { join } from 'node:path';
import { claimDataFolder, migrate, startLocalPostgres } from '@emend/database';
import { noTelemetry } from './bootstrap/checkout.js';
import { type Config, isEveryInterface } from './config';
import { waitUntilHealthy } from './health';
import type { Mode } from './modes';
import { preflight } from './preflight';
import { startProgram } from './program';
import { keptSecret } from './secret';

export interface ServeOptions {
  /** Asks Emend to stop. */
  signal: AbortSignal;
  /** Takes progress, a line at a time. */
  report(line: string): void;
}

interface Lifetime extends ServeOptions {
  /** Stops Emend because one of its parts has. */
  fail(error: Error): void;
  /** Registers a step of the shutdown. The steps run last first. */
  defer(step: () => Promise<unknown>): void;
}

/** Runs Emend until it is asked to stop, or rejects when a part fails. Either way, nothing is left running. */
export async function serve(config: Config, mode: Mode, { signal, report }: ServeOptions): Promise<void> {
  const failure = new AbortController();
  const ending = AbortSignal.any([signal, failure.signal]);
  const ended = once(ending, 'abort');
  const shutdown: (() => Promise<unknown>)[] = [];
  try {
    await start(config, mode, {
      signal: ending,
      report,
      fail: (error) => failure.abort(error),
      defer: (step) => shutdown.unshift(step),
    });
    await ended;
    ending.throwIfAborted();
  } catch (error) {
    if (error !== signal.reason) throw error;
    report('Stopping.');
  } finally {
    for (const step of shutdown) await step().catch((error) => failure.abort(error));
  }
  failure.signal.throwIfAborted();
}

async function start(config: Config, mode: Mode, lifetime: Lifetime) {
  const { signal, report, fail, defer } = lifetime;
  defer(await claimDataFolder(config.dataFolder, fail));
  await preflight(config);
  const secret = config.secret ?? (await keptSecret(config.dataFolder));
  await mode.prepare(signal, report);

  signal.throwIfAborted();
  const databaseUrl = config.databaseUrl ?? (await startDatabase(config.dataFolder, lifetime));
  const applied = await migrate(databaseUrl);
  if (applied.length > 0) report('Brought the database up to date.');

  signal.throwIfAborted();
  const env = {
    ...noTelemetry,
    ...config.env,
    NODE_ENV: mode.nodeEnv,
    HOSTNAME: config.host,
    PORT: String(config.port),
    DATABASE_URL: databaseUrl,
    EMEND_SECRET: secret,
    EMEND_URL: config.url,
  };
  const stops = mode.programs(config).map((program) => startProgram(program, env, fail));
  defer(() => Promise.all(stops.map((stop) => stop())));

  await mode.fill?.(env, signal, report);
  await waitUntilHealthy(config.localUrl, signal);
  report(`\nEmend is ready at ${config.url}\nThe data folder is ${config.dataFolder}. Press Ctrl+C to stop.`);
  if (mode.notice) report(mode.notice);
  if (isEveryInterface(config.host) && !config.env.EMEND_URL) {
    report('To sign in from other machines, set EMEND_URL to the address that they open.');
  }
}

async function startDatabase(dataFolder: string, { fail, defer }: Lifetime): Promise<string> {
  const postgres = await startLocalPostgres(join(dataFolder, 'postgres'), { onDeath: fail });
  defer(postgres.stop);
  return postgres.url;
}
