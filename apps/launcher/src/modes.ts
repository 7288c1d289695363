import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { rootFolder } from '@emend/database';
import { runNpm } from './bootstrap/run-npm.js';
import type { Config } from './config';
import type { Program } from './program';

/** How the web app and the worker are made ready and run. */
export interface Mode {
  nodeEnv: 'production' | 'development';
  prepare(signal: AbortSignal, report: (line: string) => void): Promise<void>;
  programs(config: Config): { web: Program; worker: Program };
  /** Runs once the programs have been started, with their environment, and before Emend is called ready. */
  fill?(env: Config['env'], signal: AbortSignal, report: (line: string) => void): Promise<void>;
  /** Follows the word that Emend is ready. */
  notice?: string;
}

// Next waits for open requests, and a stream of progress never ends. The worker has a run to hand back.
const web = { name: 'The web app', cwd: join(rootFolder, 'apps/web'), graceMs: 3000 };
const worker = { name: 'The worker', cwd: join(rootFolder, 'apps/worker'), graceMs: 15_000 };
const WEB_BUILD = join(web.cwd, '.next/standalone/apps/web/server.js');
const WORKER_BUILD = join(worker.cwd, 'dist/main.js');

/** Runs what a build has left, which is all that an installed package has. */
export const built: Mode = {
  nodeEnv: 'production',
  async prepare() {
    const missing = [WEB_BUILD, WORKER_BUILD].find((file) => !existsSync(file));
    if (missing) throw new Error(`${missing} is missing. In a checkout, "npm run build" makes it.`);
  },
  programs: () => ({
    web: { ...web, args: [WEB_BUILD] },
    worker: { ...worker, args: ['--enable-source-maps', WORKER_BUILD] },
  }),
};

export const production: Mode = {
  ...built,
  prepare(signal, report) {
    report('Building what has changed. The first build takes a minute or two.');
    return runNpm(['run', 'build'], { cwd: rootFolder, signal });
  },
};

export const development: Mode = {
  nodeEnv: 'development',
  prepare: (signal) => runNpm(['run', 'db:generate'], { cwd: rootFolder, signal }),
  programs: ({ host }) => ({
    web: {
      ...web,
      startsOthers: true,
      args: [resolveFrom(web.cwd, 'next/dist/bin/next'), 'dev', '--hostname', host],
    },
    worker: {
      ...worker,
      startsOthers: true,
      args: [resolveFrom(worker.cwd, 'tsx/cli'), 'watch', '--clear-screen=false', 'src/main.ts'],
    },
  }),
};

function resolveFrom(workspace: string, specifier: string): string {
  return createRequire(join(workspace, 'package.json')).resolve(specifier);
}
