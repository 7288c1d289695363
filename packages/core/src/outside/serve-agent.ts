import { Refusal, type RefusalCode } from '../refusal';
import { countRequest, TooMany } from '../requests/rate';
import { readBody } from '../requests/read-body';
import type { Services } from '../services/services';
import { claimNextTask } from './claim-next-task';
import { endOverdueTasks } from './end-tasks';
import { answerTask, failTask } from './finish-task';
import { admitAgent, sha256 } from './keys';
import { LIMITS } from './messages';
import { findTask } from './open-task';
import { readTaskCells } from './read-task-cells';

const TASK_PATH = /^\/api\/v1\/agent\/tasks\/([^/]+)\//;

const ERRORS: Record<RefusalCode | 'fault', { status: number; code: string }> = {
  invalid: { status: 400, code: 'invalid' },
  signedOut: { status: 401, code: 'unauthenticated' },
  forbidden: { status: 403, code: 'forbidden' },
  notFound: { status: 404, code: 'notFound' },
  conflict: { status: 409, code: 'conflict' },
  tooLarge: { status: 413, code: 'tooLarge' },
  tooMany: { status: 429, code: 'tooMany' },
  fault: { status: 500, code: 'fault' },
};

function keyIn({ headers }: Request): string {
  const [, key] = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '') ?? [];
  if (!key) throw new Refusal('signedOut', 'Send the agent’s key in the header “Authorization: Bearer KEY”.');
  return key;
}

async function readJson(request: Request): Promise<{ json: unknown; digest: string }> {
  const bytes = await readBody(request, LIMITS.bodyBytes);
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return { json: JSON.parse(text), digest: sha256(text) };
  } catch (error) {
    throw new Refusal('invalid', `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
}

async function reply(services: Services, request: Request): Promise<unknown> {
  const agent = await admitAgent(services, keyIn(request));
  await countRequest(agent.id);
  // Here as well as in the workers' sweep, so that a deadline is exact.
  await endOverdueTasks(services, agent);
  const { pathname, searchParams } = new URL(request.url);
  const [, taskId] = TASK_PATH.exec(pathname) ?? [];
  const route = `${request.method} ${pathname.replace(TASK_PATH, '/api/v1/agent/tasks/ID/')}`;
  switch (route) {
    case 'POST /api/v1/agent/claim':
      return claimNextTask(services, agent);
    case 'GET /api/v1/agent/tasks/ID/cells':
      return readTaskCells(
        services,
        await findTask(services, agent, taskId),
        Object.fromEntries(searchParams),
      );
    case 'POST /api/v1/agent/tasks/ID/answer':
    case 'POST /api/v1/agent/tasks/ID/failure': {
      const { json, digest } = await readJson(request);
      // It may have been slow in coming, and is on time only if all of it is.
      await endOverdueTasks(services, await admitAgent(services, keyIn(request)));
      const run = await findTask(services, agent, taskId);
      return route.endsWith('answer')
        ? answerTask(services, run, json, digest)
        : failTask(services, run, json);
    }
    default:
      throw new Refusal('notFound', `There is no route ${route}.`);
  }
}

/** The whole of `/api/v1/agent`. The key alone says who is asking: no cookie is read. */
export async function serveAgent(services: Services, request: Request): Promise<Response> {
  const headers = new Headers({ 'Cache-Control': 'no-store' });
  try {
    return Response.json(await reply(services, request), { headers });
  } catch (error) {
    const isRefusal = error instanceof Refusal;
    if (!isRefusal) services.log.error({ err: error }, 'An agent’s request failed');
    const { status, code } = ERRORS[isRefusal ? error.code : 'fault'];
    const message = isRefusal ? error.message : 'Something went wrong on the server. Send the request again.';
    if (status === 401) headers.set('WWW-Authenticate', 'Bearer');
    if (error instanceof TooMany) headers.set('Retry-After', String(error.retryAfterSeconds));
    return Response.json({ error: { code, message } }, { status, headers });
  }
}
