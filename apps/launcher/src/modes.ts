import { createRequire } from 'node:module';
import { join } from 'node:path';
import { checkout } from './bootstrap/checkout.js';
import { runNpm } from './bootstrap/run-npm.js';
import type { Config } from './config';
import type { Program } from './program';

/** How the web app and the worker are made ready and run. */
export interface Mode {
  nodeEnv: 'production' | 'development';
  prepare(signal: AbortSignal, report: (line: string) => void): Promise<void>;
  programs(config: Config): Program[];
  /** Runs once the programs have been started, with their environment, and before Emend is called ready. */
  fill?(env: Config['env'], signal: AbortSignal, report: (line: string) => void): Promise<void>;
  /** Follows the word that Emend is ready. */
  notice?: string;
}

// Next waits for open requests, and a stream of progress never ends. The worker has a run to hand back.
const web = { name: 'The web app', cwd: join(checkout, 'apps/web'), graceMs: 3000 };
const worker = { name: 'The worker', cwd: join(checkout, 'apps/worker'), graceMs: 15_000 };

export const production: Mode = {
  nodeEnv: 'production',
  prepare(signal, report) {
    report('Building what has changed. The first build takes a minute or two.');
    return runNpm(['run', 'build'], { cwd: checkout, signal });
  },
  programs: () => [
    { ...web, args: ['.next/standalone/apps/web/server.js'] },
    { ...worker, args: ['--enable-source-maps', 'dist/main.js'] },
  ],
};

export const development: Mode = {
  nodeEnv: 'development',
  prepare: (signal) => runNpm(['run', 'db:generate'], { cwd: checkout, signal }),
  programs: ({ host }) => [
    { ...web, args: [resolveFrom(web.cwd, 'next/dist/bin/next'), 'dev', '--hostname', host] },
    { ...worker, args: [resolveFrom(worker.cwd, 'tsx/cli'), 'watch', '--clear-screen=false', 'src/main.ts'] },
  ],
};

function resolveFrom(workspace: string, specifier: string): string {
  return createRequire(join(workspace, 'package.json')).resolve(specifier);
}
