import { HTTPError } from 'ky';
import { Failure } from '../failure';
import type { AgentFlags } from './flags';
import { causeOf, http } from './http';
import type { Journal } from './journal';
import { type Question, readReply } from './question';

const MAX_REPLY_BYTES = 1024 ** 2;

/** No more can be asked for this task. */
export class Halt extends Error {}

/** Blank if it is too long. */
async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) return '';
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Puts the answer in the journal. Each attempt is paid for before it is sent, at the most that it can cost. */
export async function askModel(question: Question, flags: AgentFlags, journal: Journal, signal: AbortSignal) {
  // No token is shorter than a byte.
  const most = Buffer.byteLength(question.body) + flags.replyTokens;
  function pay(): number {
    if (journal.spent('requests') >= flags.maxRequests)
      throw new Halt('Its budget of requests for 24 hours is spent.');
    if (journal.spent('tokens') + most > flags.maxTokens)
      throw new Halt('Its budget of tokens for 24 hours is spent.');
    const at = Date.now();
    journal.add({ at, requests: 1, tokens: most });
    return at;
  }
  const key = process.env.EMEND_LLM_KEY;
  try {
    signal.throwIfAborted();
    let at = pay();
    const response = await http.post('chat/completions', {
      prefixUrl: flags.endpoint,
      body: question.body,
      headers: key ? { Authorization: `Bearer ${key}` } : {},
      signal,
      hooks: {
        beforeRetry: [
          () => {
            signal.throwIfAborted();
            at = pay();
          },
        ],
      },
    });
    const { answer, tokens = most } = readReply(question, await textOf(response));
    journal.add({ at, requests: 0, tokens: tokens - most, reply: { key: question.key, answer } });
  } catch (error) {
    if (error instanceof Halt || error instanceof Failure) throw error;
    if (signal.aborted) throw new Halt('The task’s time ran out.');
    // The endpoint's own words could quote its key.
    if (error instanceof HTTPError) throw new Halt(`The model’s endpoint answered ${error.response.status}.`);
    throw new Halt(`The model’s endpoint cannot be reached: ${causeOf(error)}.`);
  }
}
