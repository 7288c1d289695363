import { setTimeout } from 'node:timers/promises';
import { HTTPError } from 'ky';
import { z } from 'zod';
import { Failure } from '../failure';
import { tell } from '../printable';
import { connectToEmend } from './emend-client';
import type { AgentFlags } from './flags';
import { causeOf } from './http';
import { Journal } from './journal';
import { performTask, printTask } from './perform-task';

const POLL_MS = 3000;

function checkAddress(name: string, text = ''): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Failure('usage', `${name} must be an address that starts with http:// or https://.`);
  if (url.username || url.password || url.search || url.hash)
    throw new Failure('usage', `${name} takes no password or query. Keys come from the environment.`);
  return text;
}

/** Fetch would quote a key that it cannot send. */
function readKey(name: string): string {
  const key = process.env[name] ?? '';
  if (/[^!-~]/.test(key))
    throw new Failure('usage', `${name} has a space or another character that no key has.`);
  return key;
}

const refusalSchema = z.object({ error: z.object({ message: z.string() }) });

async function explain(error: unknown): Promise<string> {
  if (!(error instanceof HTTPError)) return `No usable answer came from EMEND_URL: ${causeOf(error)}.`;
  const refusal = refusalSchema.safeParse(await error.response.json().catch(() => null)).data;
  return refusal?.error.message ?? `EMEND_URL answered ${error.response.status}.`;
}

export async function runAgent(flags: AgentFlags): Promise<void> {
  checkAddress('--endpoint', flags.endpoint);
  readKey('EMEND_LLM_KEY');
  const key = readKey('EMEND_AGENT_KEY');
  if (!key) throw new Failure('usage', 'Set EMEND_AGENT_KEY to a key from the dataset’s Agents tab.');
  const emend = connectToEmend(checkAddress('EMEND_URL', process.env.EMEND_URL), key);
  const journal = new Journal(flags.cache);
  let isAllDone = true;
  for (;;) {
    try {
      const task = await emend.claim();
      if (flags.dryRun)
        return task ? await printTask(emend, task, flags, journal) : tell('No task is waiting.');
      if (task) isAllDone = (await performTask(emend, task, flags, journal)) && isAllDone;
      else if (flags.once) break;
      else await setTimeout(POLL_MS);
    } catch (error) {
      if (error instanceof Failure) throw error;
      const isShutOut = error instanceof HTTPError && error.response.status === 401;
      if (isShutOut || flags.once || flags.dryRun) throw new Failure('service', await explain(error));
      // The next claim gives back a task that is still open, and the journal has its answers.
      tell(await explain(error));
      await setTimeout(POLL_MS);
    }
  }
  if (!isAllDone) throw new Failure('service', 'Not every task was done in full.');
}
