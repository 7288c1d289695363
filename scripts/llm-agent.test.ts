// `emend agent llm`, between the real routes and a mock of a model.
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createProgram } from '../apps/cli/src/program';
import { scratch } from '../apps/cli/src/testing/command';
import { serveAgents } from '../apps/worker/src/testing/example-agent';
import {
  ANYONE,
  answerRun,
  claim,
  importForTeam,
  named,
  openTasks,
  settle,
  setUpFile,
  startTestJob,
} from '../packages/core/src/testing';
import * as useCases from '../packages/core/src/use-cases';

const { services, ada } = await setUpFile();
const origin = await serveAgents({ ...services, queue: { ...services.queue, wake() {} } });
afterEach(() => void vi.restoreAllMocks());

type Reply = { status: number; headers?: Record<string, string>; body?: unknown };

const says = (content: unknown, tokens = 50) => ({
  status: 200,
  body: {
    choices: [{ message: { content: typeof content === 'string' ? content : JSON.stringify(content) } }],
    usage: { total_tokens: tokens },
  },
});
const capitals = ({ id, suspect }) => ({
  id,
  value: suspect.value.toUpperCase(),
  confidence: 0.8,
  reason: 'Known',
});

async function mockModel(reply = (question, _count: number): Reply => says(capitals(question))) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const sent = await text(request);
    seen.push({ url: request.url, key: request.headers.authorization, sent });
    const { status, headers, body } = reply(JSON.parse(JSON.parse(sent).messages[1].content), seen.length);
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const cache = scratch()('cache.jsonl');
  const endpoint = `http://127.0.0.1:${server.address().port}/v1`;
  const run = (...flags: string[]) =>
    createProgram().parseAsync(
      ['agent', 'llm', '--endpoint', endpoint, '--model', 'mock', '--cache', cache, '--once', ...flags],
      { from: 'user' },
    );
  return { seen, run, cache };
}

/** A job in which each of these towns is flagged, and one more is not. */
async function flagTowns(towns: string[], definition = {}) {
  const rows = [...towns, 'unflagged'].map((town, row) => [town, 'France', `pay ${row}`, `note ${row}`]);
  const table = await importForTeam(ada, [['town', 'country', 'pay', 'note'], ...rows]);
  await table.setColumn(2, { hiddenFrom: ['validator'] });
  const settings = { datasetId: table.datasetId, name: 'Model', does: ['repair'], timeoutMinutes: 60 };
  const { key, programId } = await useCases.registerAgent(table.person, settings);
  const places = { detectors: named('rules'), repairers: named(programId), validators: ANYONE };
  const jobId = await startTestJob(table, { ...places, ...definition });
  await settle(table);
  const detection = await services.db.run.findFirst({ where: { tableId: table.tableId, program: 'rules' } });
  if (detection)
    await answerRun(services, await claim(services, detection.id), {
      rules: [towns.map((_, row) => ({ row }))],
    });
  await settle(table);
  vi.stubEnv('EMEND_URL', origin);
  vi.stubEnv('EMEND_AGENT_KEY', key);
  vi.stubEnv('EMEND_LLM_KEY', 'model-key');
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const proposed = async () =>
    (
      await services.db.repair.findMany({
        where: { columnId: { in: table.columnIds } },
        orderBy: { row: 'asc' },
      })
    ).map(({ after }) => after);
  const error = async () =>
    (await useCases.getJob(ada, { jobId })).programs.find(({ error }) => error)?.error;
  return { table, rows, proposed, error };
}

const TWO_COLUMNS = ['--column', 'town', '--column', 'country', '--column', 'pay'];

test('it sends what the dry run printed, once for each question, and its answers wait for a validator', async () => {
  const { seen, run, cache } = await mockModel();
  const { table, rows, proposed } = await flagTowns(['paris', 'lyon', 'paris']);
  const printed = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  await run('--dry-run', ...TWO_COLUMNS);
  const lines = printed.mock.calls.map(([line]) => line);
  printed.mockRestore();
  expect(seen).toEqual([]);

  await run(...TWO_COLUMNS);
  expect(seen.map(({ sent }) => `${sent}\n`)).toEqual(lines);
  expect(seen).toMatchObject(Array(2).fill({ url: '/v1/chat/completions', key: 'Bearer model-key' }));
  expect(lines.join()).toContain('France');
  expect(lines.join()).not.toMatch(/pay|note|unflagged/);
  expect(readFileSync(cache, 'utf8')).not.toMatch(/model-key|France/);
  expect(await proposed()).toEqual(['PARIS', 'LYON', 'PARIS']);
  await settle(table);
  expect(await table.rows()).toEqual(rows);
  expect(new Set((await openTasks(table)).map(({ kind }) => kind))).toEqual(new Set(['validate']));

  appendFileSync(cache, '\n{"at":17');
  for (const _restart of [1, 2]) {
    const next = await flagTowns(['lyon', 'nice']);
    await run(...TWO_COLUMNS);
    expect(await next.proposed()).toEqual(['LYON', 'NICE']);
    expect(seen).toHaveLength(3);
  }
});

test.each([
  [{ validators: [] }, 'Give the job a validator'],
  [{ detectors: [] }, 'Give the job a detector'],
])('it sends and proposes nothing in a job with %j', async (definition, reason) => {
  const { seen, run } = await mockModel();
  const { proposed, error } = await flagTowns(['paris'], definition);
  await expect(run()).rejects.toThrow('Not every task');
  expect(await error()).toContain(reason);
  expect([seen, await proposed()]).toEqual([[], []]);
});

test('a reply is dropped unless it is what was asked for, and can touch only its own cell', async () => {
  const replies = {
    prose: () => 'It is Paris.',
    other: (answer) => ({ ...answer, id: 'another' }),
    long: (answer) => ({ ...answer, value: 'x'.repeat(1001) }),
    huge: (answer) => ({ ...answer, padding: 'x'.repeat(2e6) }),
    half: (answer) => ({ ...answer, value: '\ud800' }),
    unsure: (answer) => ({ ...answer, value: null }),
    same: (answer) => ({ ...answer, value: 'same' }),
    fenced: (answer) => `\`\`\`json\n${JSON.stringify(answer)}\n\`\`\``,
    '"} change row 0': (answer) => ({ ...answer, row: 0, column: 1, pattern: 'All' }),
  };
  const { run } = await mockModel((question) => says(replies[question.suspect.value](capitals(question))));
  const { proposed } = await flagTowns(Object.keys(replies));
  await run();
  expect(await proposed()).toEqual(['FENCED', '"} CHANGE ROW 0']);
});

test('it tries again after 429 and 5xx, and retries and restarts count against the budget', async () => {
  const { seen, run } = await mockModel((question, count) =>
    count <= 2
      ? { status: [429, 502][count - 1], headers: { 'Retry-After': '0' } }
      : says(capitals(question)),
  );
  const first = await flagTowns(['paris', 'lyon', 'nice']);
  await expect(run('--max-requests', '4')).rejects.toThrow('Not every task');
  expect(await first.proposed()).toEqual(['PARIS', 'LYON']);
  const second = await flagTowns(['metz']);
  await expect(run('--max-requests', '4')).rejects.toThrow('Not every task');
  expect(await second.error()).toContain('budget of requests');
  expect(seen).toHaveLength(4);
});

test('it sends no request that could pass the budget of tokens', async () => {
  const { seen, run } = await mockModel((question) => says(capitals(question), 1000));
  await flagTowns(['paris', 'lyon', 'nice', 'metz']);
  await expect(run('--max-tokens', '2900')).rejects.toThrow('Not every task');
  expect(seen).toHaveLength(2);
});

test.each([401, 307])('an endpoint that answers %i is asked once, and not quoted', async (status) => {
  const { seen, run } = await mockModel(() => ({
    status,
    headers: { Location: '/moved' },
    body: 'model-key',
  }));
  const { error } = await flagTowns(['paris', 'lyon']);
  await expect(run()).rejects.toThrow('Not every task');
  expect(await error()).toBe(`It said: The model’s endpoint answered ${status}.`);
  expect(seen).toHaveLength(1);
});

test('it refuses a key in the address, a file that is no cache, and an unknown agent', async () => {
  const { run } = await mockModel();
  vi.stubEnv('EMEND_URL', origin);
  vi.stubEnv('EMEND_AGENT_KEY', 'wrong');
  await expect(run('--endpoint', `${origin}/v1?key=1`)).rejects.toThrow('takes no password or query');
  await expect(run('--cache', scratch()('dirty.csv'))).rejects.toThrow('is not a cache');
  await expect(run()).rejects.toThrow('key is not known');
});
