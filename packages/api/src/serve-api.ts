import { randomUUID } from 'node:crypto';
import type { Services } from '@emend/core';
import { Refusal } from '@emend/core';
import { preview } from '@emend/core/plain-words';
import { countRequest, explain, sha256, writeOnce } from '@emend/core/requests';
import { API_ROOT, type GatedEndpoint, IDEMPOTENCY_KEY } from './http/endpoint';
import { readParams } from './http/read-input';
import { apiDocument, SECTIONS } from './sections';

const ENDPOINTS = SECTIONS.flatMap(({ endpoints }) => endpoints);

/** Wraps the answering of a request, to time and log it under its route's name. */
type Measure = (route: string, answer: () => Promise<Response>) => Promise<Response>;

function noRoute({ method, url }: Request, allowed: readonly string[]): Refusal {
  const message = `There is no route ${method} ${preview(new URL(url).pathname)}.`;
  return allowed.length === 0
    ? new Refusal('notFound', message)
    : new Refusal('methodNotAllowed', `${message} Use ${allowed.join(' or ')}.`, {
        Allow: allowed.join(', '),
      });
}

function keyIn({ headers }: Request): string {
  const [, key] = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '') ?? [];
  if (!key) throw new Refusal('unauthenticated', 'Send your key in the header “Authorization: Bearer KEY”.');
  return key;
}

function idempotencyKeyIn({ method, headers }: Request): string | null {
  const key = method === 'GET' ? null : headers.get('idempotency-key');
  if (key === null || IDEMPOTENCY_KEY.test(key)) return key;
  throw new Refusal('invalid', 'An Idempotency-Key is from 1 to 255 characters of printable ASCII.');
}

async function perform(services: Services, endpoint: GatedEndpoint, request: Request): Promise<Response> {
  const { signal } = request;
  const admit = () => endpoint.gate.admit(services, keyIn(request));
  // Before any body is read, so that a stranger cannot make the server hold one.
  let { callerId, caller } = await admit();
  // Apart from a person's pages, so that they can still revoke the key of a program that has run wild.
  await countRequest(`api/${callerId}`);
  const { pathname, search, searchParams } = new URL(request.url);
  // No parameter of a path needs decoding.
  const inPath = Object.entries(endpoint.pattern.exec(pathname)?.groups ?? {});
  const params = readParams(endpoint.params ?? {}, [...inPath, ...searchParams]);
  const idempotencyKey = idempotencyKeyIn(request);
  const sent = await endpoint.body?.read(request, caller);
  // A body may be slow in coming, and counts only if its key and its deadline still hold at the end.
  if (sent) ({ caller } = await admit());

  const run = async (writeId: string) =>
    endpoint.answer.parse(await endpoint.run(caller, { ...params, body: sent?.body, writeId, signal }));
  const writeId = sent?.writeId ?? randomUUID();
  const { status } = endpoint;
  if (idempotencyKey === null) {
    const answer = await run(writeId);
    return answer instanceof Response ? answer : Response.json(answer, { status });
  }
  const digest = sha256(JSON.stringify([request.method, pathname, search, sent?.digest]));
  const write = { callerId, idempotencyKey, digest, writeId };
  const { answer, isRepeat } = await writeOnce(services, write, signal, (id) => run(id).then(JSON.stringify));
  const headers = { 'Content-Type': 'application/json', 'Idempotent-Replayed': String(isRepeat) };
  return new Response(answer, { status, headers });
}

/** Answers any request under `/api/v1`. The key alone says who is asking: no cookie is read. */
export function serveApi(services: Services, request: Request, measure: Measure = (_, answer) => answer()) {
  const { pathname } = new URL(request.url);
  // It is the same on every installation, so it needs no key.
  if (request.method === 'GET' && pathname === `${API_ROOT}/openapi.json`) {
    return measure('api/openapi', async () => Response.json(apiDocument()));
  }
  const atPath = ENDPOINTS.filter(({ pattern }) => pattern.test(pathname));
  const match = atPath.find(({ method }) => method === request.method);
  const route = `api/${match?.id ?? 'unknown'}`;
  const allowed = atPath.map(({ method }) => method);
  return measure(route, async () => {
    let response: Response;
    try {
      if (!match) throw noRoute(request, allowed);
      response = await perform(services, match, request);
    } catch (thrown) {
      const { error, ...init } = explain(thrown, services.log, route);
      response = Response.json({ error }, init);
      if (error.code === 'unauthenticated') response.headers.set('WWW-Authenticate', 'Bearer');
    }
    response.headers.set('Cache-Control', 'no-store');
    return response;
  });
}
