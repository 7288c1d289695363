import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ownGroup, signalGroup } from './process-group.js';

/**
 * Runs npm quietly. Its output is shown only if it fails.
 * @param {string[]} args
 * @param {{ cwd: string, signal: AbortSignal, env?: Record<string, string | undefined> }} options
 */
export async function runNpm(args, { cwd, signal, env }) {
  signal.throwIfAborted();
  const child = spawn('npm', args, {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: ownGroup,
    shell: process.platform === 'win32',
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const stop = () => signalGroup(child, 'SIGTERM');
  signal.addEventListener('abort', stop);
  const [code] = await once(child, 'close').finally(() => signal.removeEventListener('abort', stop));
  signal.throwIfAborted();
  if (code !== 0)
    throw new Error(`${output.trim()}\n\n"npm ${args.join(' ')}" failed: see its output above.`);
}
