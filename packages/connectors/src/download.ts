import { type IncomingMessage, STATUS_CODES } from 'node:http';
import { LIMITS } from '@emend/formats/lean';
import { byteSize } from '@emend/text/words';
import { ConnectorError } from './connector-error';
import { bodyOf } from './send';

/** In our own words: a server's may repeat what it was sent. */
export function statusError(host: string, status: number, advice = ''): ConnectorError {
  const message = `${host} answered ${status} (${STATUS_CODES[status] ?? 'unknown'}). ${advice}`.trim();
  if (status === 401 || status === 403) return new ConnectorError('denied', message);
  if (status === 404 || status === 410) return new ConnectorError('missing', message);
  return new ConnectorError(
    status >= 500 || status === 408 || status === 429 ? 'unreachable' : 'rejected',
    message,
  );
}

/** Refuses a file that is too large, at once if its size is known. */
export function fileBytes(
  response: IncomingMessage,
  host: string,
  signal?: AbortSignal,
): AsyncIterable<Uint8Array> {
  const refuseLarge = (size: number) => {
    if (size <= LIMITS.bytes) return;
    response.destroy();
    throw new ConnectorError('rejected', `The file is over the limit of ${byteSize(LIMITS.bytes)}.`);
  };
  refuseLarge(Number(response.headers['content-length'] ?? 0));
  return (async function* () {
    let size = 0;
    for await (const chunk of bodyOf(response, host, signal)) {
      size += chunk.length;
      refuseLarge(size);
      yield chunk;
    }
  })();
}
