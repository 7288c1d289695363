import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';

const REQUEST_STARTS = 'http.server.request.start';
/** Node's own default. */
const DEADLINE_MS = 300_000;
const UPLOAD = /^\/(internal\/upload|api\/v1\/uploads)(\?|$)/;

type Started = { server: Server; request: IncomingMessage; response: ServerResponse };

/**
 * Gives each request a deadline to arrive by, except an upload that is being stored, which `storeUpload` ends if it
 * stalls. Node has one deadline for a whole server, and Next does not hand out its server. Returns how to stop.
 */
export function limitSlowRequests(deadlineMs = DEADLINE_MS): () => void {
  function onStart(message: unknown) {
    const { server, request, response } = message as Started;
    // The limit on headers is another, and stays.
    server.requestTimeout = 0;
    const { socket } = request;
    const timer = setInterval(() => {
      // An upload that has its answer was refused, and what still comes is only thrown away.
      if (!request.complete && UPLOAD.test(request.url ?? '') && !response.headersSent) return;
      stop();
      if (request.complete) return;
      if (!response.headersSent) socket.write('HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n\r\n');
      socket.destroy();
    }, deadlineMs).unref();
    const stop = () => {
      clearInterval(timer);
      socket.off('close', stop);
    };
    request.once('end', stop);
    socket.once('close', stop);
  }
  subscribe(REQUEST_STARTS, onStart);
  return () => unsubscribe(REQUEST_STARTS, onStart);
}
