import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 200;

/** Resolves once the web app says that the database, the queue and a worker are all up. */
export async function waitUntilHealthy(localUrl: string, signal: AbortSignal, patienceMs = 180_000) {
  const url = `${localUrl}/api/health`;
  const deadline = AbortSignal.timeout(patienceMs);
  const either = AbortSignal.any([signal, deadline]);
  let lastAnswer = 'nothing';
  while (!signal.aborted && !deadline.aborted) {
    const answer = await ask(url, either);
    if (answer?.status === 200) return;
    if (answer) lastAnswer = `${answer.status} ${answer.body.slice(0, 300)}`;
    await sleep(POLL_MS);
  }
  signal.throwIfAborted();
  throw new Error(`Emend was not ready after ${patienceMs / 1000} s. ${url} answered ${lastAnswer}`);
}

/** Undefined while nothing is listening. */
function ask(url: string, signal: AbortSignal) {
  // Not fetch, which refuses some ports outright.
  return new Promise<{ status?: number; body: string } | undefined>((resolve) => {
    const unanswered = () => resolve(undefined);
    get(url, { signal, agent: false }, (response) => {
      text(response).then((body) => resolve({ status: response.statusCode, body }), unanswered);
    }).on('error', unanswered);
  });
}
