import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ownGroup, signalGroup } from './bootstrap/process-group.js';

// The command's bundle has a copy beside it.
const exitWithLauncher = new URL('./exit-with-launcher.js', import.meta.url).href;

/** A Node program that runs for as long as Emend does. */
export interface Program {
  /** As it would start a sentence. */
  name: string;
  args: string[];
  cwd: string;
  /** How long it may take to stop before it is killed. */
  graceMs: number;
  /**
   * It gets a session of its own, to be stopped with all that it started. The rest share the launcher's: Linux may divide
   * the CPU equally between sessions, and the worker's low priority would then count for nothing against the web app.
   */
  startsOthers?: boolean;
}

/** Returns the function that stops the program. Any end before that is reported to `onDeath`. */
export function startProgram(
  { name, args, cwd, graceMs, startsOthers = false }: Program,
  env: Record<string, string | undefined>,
  onDeath: (error: Error) => void,
): () => Promise<void> {
  const child = spawn(process.execPath, ['--import', exitWithLauncher, ...args], {
    cwd,
    env,
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    detached: startsOthers && ownGroup,
  });
  let stopping = false;
  const ended = once(child, 'exit')
    .then(([code, signal]) => (signal ? `was ended by ${signal}` : `stopped with exit code ${code}`))
    .catch((error: Error) => `could not start (${error.message})`)
    .then((how) => {
      if (!stopping) onDeath(new Error(`${name} ${how}, so Emend has stopped.`));
    });

  return async () => {
    stopping = true;
    child.kill('SIGTERM');
    const deadline = setTimeout(() => child.kill('SIGKILL'), graceMs);
    await ended;
    clearTimeout(deadline);
    if (startsOthers) signalGroup(child, 'SIGKILL');
  };
}
