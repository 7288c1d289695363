import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { guarded } from './address';
import { ConnectorError, networkError, timedOut } from './connector-error';
import { CONNECT_MS, SILENCE_MS } from './limits';

export interface Sending {
  readonly method?: string;
  readonly headers?: Record<string, string>;
  readonly body?: string | Uint8Array;
  readonly ca?: string;
  readonly signal?: AbortSignal;
  /** Refuses loopback and private addresses too. */
  readonly isPublicOnly?: boolean;
  /** How long the server may say nothing, before its answer or within it. */
  readonly silenceMs?: number;
}

/** One request through the guard. It follows no redirect. Read the answer with `bodyOf`, or destroy it. */
export async function send(address: URL | string, sending: Sending = {}): Promise<IncomingMessage> {
  const { method, headers, body, ca, signal, silenceMs = SILENCE_MS } = sending;
  const url = new URL(address);
  const { host, lookup } = guarded(url.hostname, sending.isPublicOnly);
  const timeout = Math.min(CONNECT_MS, silenceMs);
  // With no shared agent, as a pooled socket may have been dialled by someone else.
  const options = { method, headers, lookup, signal, timeout, ca: ca || undefined, agent: false };
  return new Promise((resolve, reject) => {
    let answer: IncomingMessage | undefined;
    const request = (url.protocol === 'https:' ? https : http)(url, options, (response) => {
      answer = response;
      resolve(response);
    });
    // This limit takes over once the socket has connected.
    request.setTimeout(silenceMs, () => (answer ?? request).destroy(timedOut(host)));
    request.on('error', (error) => reject(signal?.aborted ? signal.reason : networkError(error, host)));
    request.end(body);
  });
}

/** Throws if the answer is cut. */
export async function* bodyOf(response: IncomingMessage, host: string, signal?: AbortSignal) {
  try {
    if (!response.headers['content-length'] && !response.headers['transfer-encoding']) {
      throw new ConnectorError(
        'rejected',
        `${host} does not say where its answer ends, so a part could pass for the whole. Download the file, and give that.`,
      );
    }
    yield* response as AsyncIterable<Buffer>;
  } catch (error) {
    signal?.throwIfAborted();
    throw networkError(error, host);
  } finally {
    response.destroy();
  }
}
