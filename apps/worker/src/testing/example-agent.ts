import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { serveApi } from '@emend/api';
import { type Services, useCases } from '@emend/core';
import { cellsOf, importForTeam, named, settle, startTestJob } from '@emend/core/testing';
import { type Agent, type AgentView, rowAt } from '@emend/table';
import { afterAll } from 'vitest';

const EXAMPLE = fileURLToPath(new URL('../../../../examples/trim-spaces.mjs', import.meta.url));

/** Serves the agents' routes on loopback for a test file. Returns their address. */
export async function serveAgents(services: Services) {
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const body = method === 'GET' ? undefined : incoming;
    const reply = await serveApi(
      services,
      new Request(origin + url, { method, headers, body, duplex: 'half' }),
    );
    outgoing.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => void server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return origin;
}

/** Returns a way to run the example against those routes. */
export async function serveExample(services: Services) {
  const origin = await serveAgents(services);
  return (key: string) =>
    promisify(execFile)(process.execPath, [EXAMPLE, '--once'], {
      env: { EMEND_URL: origin, EMEND_AGENT_KEY: key },
    });
}

/** A job on just the view's cells, chosen by a further column that lists each row's. */
async function startJobOn(admin, { current, cells }: AgentView, work: 'detect' | 'repair') {
  const listed = (row) => cells.flatMap((rows, column) => (rows.includes(row) ? `<${column}>` : [])).join('');
  const rows = Array.from({ length: current.rowCount }, (_, row) => [...rowAt(current, row), listed(row)]);
  const table = await importForTeam(admin, [[...current.header, 'asked'], ...rows]);
  const settings = { datasetId: table.datasetId, name: 'Example', does: [work], timeoutMinutes: 60 };
  const agent = await useCases.registerAgent(table.person, settings);
  const selections = cells.map((_, column) =>
    cellsOf(
      table,
      [column],
      [{ column: table.columnIds[cells.length], operator: 'contains', value: `<${column}>` }],
    ),
  );
  await startTestJob(table, {
    // With that column, as a job needs at least one cell.
    cells: [...selections, cellsOf(table, [cells.length])],
    [work === 'detect' ? 'detectors' : 'repairers']: named(agent.programId),
  });
  await settle(table);
  return { table, agent };
}

/** The example behind the agent contract: each question is a job, a process, and what the ledger then holds. */
export async function exampleAgent(admin): Promise<Agent> {
  const runExample = await serveExample({ ...admin, queue: { ...admin.queue, wake() {} } });
  const ask = (work: 'detect' | 'repair') => async (view: AgentView) => {
    const { table, agent } = await startJobOn(admin, view, work);
    await runExample(agent.key);
    await admin.db.run.findFirstOrThrow({ where: { program: agent.programId, state: 'succeeded' } });
    const stored = await admin.db.factor.findMany({ where: { tableId: table.tableId } });
    const sets = await admin.db.factorSet.findMany({ where: { tableId: table.tableId } });
    const read = async (model, columnId) =>
      (await model.findMany({ where: { columnId }, orderBy: { row: 'asc' } })).map(
        ({ row, confidence, reason, after, pattern, factorSetId }) => ({
          row,
          confidence,
          reason,
          after,
          pattern,
          factors: stored
            .filter(({ id }) => sets.find((set) => set.id === factorSetId).factorIds.includes(id))
            // It is registered anew for each question.
            .map(({ role, key, name }) => ({ role, name, key: key.replace(agent.agentId, 'ID') })),
        }),
      );
    return Promise.all(
      table.columnIds.slice(0, -1).map(async (id) => ({
        flags: await read(admin.db.flag, id),
        proposals: await read(admin.db.repair, id),
      })),
    );
  };
  return { detect: ask('detect'), repair: ask('repair') };
}
