import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

// The test must never reach a real installation.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(EMEND_.*|DATABASE_URL|REDIS_URL|NODE_PATH)$/.test(name)),
);

/** A folder in which someone types commands. */
export class Folder {
  constructor(
    private readonly path: string,
    private readonly signal: AbortSignal,
  ) {}

  at = (name: string) => join(this.path, name);

  async install(source: string): Promise<void> {
    // Without this, npm would install into any parent folder that looks like a project.
    await mkdir(this.at('node_modules'), { recursive: true });
    await this.run('npm', ['install', '--no-audit', '--no-fund', source]);
  }

  /** Gives the standard output, and rejects unless the exit code is 0. */
  async run(program: string, args: string[], settings = {}): Promise<string> {
    const options = { cwd: this.path, env: { ...env, ...settings }, signal: this.signal };
    return (await promisify(execFile)(program, args, options)).stdout;
  }

  emend(args: string[], settings = {}): Promise<string> {
    return this.run(this.at('node_modules/.bin/emend'), args, settings);
  }

  /** Starts a command that runs until it is stopped. */
  start(command: string, settings = {}) {
    const child = spawn(this.at('node_modules/.bin/emend'), [command], {
      cwd: this.path,
      env: { ...env, ...settings },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const ended = once(child, 'close');
    const { signal } = this;
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
    return {
      /** Throws once it no longer can. */
      hasSaid(words: string): boolean {
        signal.throwIfAborted();
        if (child.exitCode === null && child.signalCode === null) return output.includes(words);
        throw new Error(`emend ${command} has ended by itself:\n${output}`);
      },
      /** Gives the exit code. */
      async stop(): Promise<number | null> {
        child.kill('SIGTERM');
        return (await ended)[0];
      },
    };
  }
}
