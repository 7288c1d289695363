import { useCases } from '@emend/core';
import { importForTeam, named, settle, startTestJob, type TestTable } from '@emend/core/testing';
import { serveApi } from '../serve-api';

export const ROWS = [
  ['name', 'town', 'pay'],
  [' Ann', 'Ashby', '10'],
  ['Bo', 'Brill ', '20'],
  ['Cy', 'Corfe', '30'],
];

/** An agent with a timeout of five minutes, and the requests that a program would make with its key. */
export async function addAgent(table: TestTable, name = 'Trimmer', does = ['detect', 'repair']) {
  const { person, datasetId } = table;
  const { agentId, programId, key } = await useCases.registerAgent(person, {
    datasetId,
    name,
    does,
    timeoutMinutes: 5,
  });

  async function send(method: string, path: string, init: RequestInit = {}) {
    const headers = { authorization: `Bearer ${key}`, ...init.headers };
    const request = new Request(`http://localhost/api/v1/agent/${path}`, {
      ...init,
      method,
      headers,
      duplex: 'half',
    });
    const response = await serveApi(person, request);
    return { status: response.status, ...(await response.json()) };
  }
  const post = (path: string, body: unknown) => send('POST', path, { body: JSON.stringify(body) });
  return {
    datasetId,
    agentId,
    programId,
    key,
    send,
    claim: async () => (await send('POST', 'claim')).task,
    cells: ({ id }, query = '') => send('GET', `tasks/${id}/cells${query}`),
    answer: ({ id }, body) => post(`tasks/${id}/answer`, body),
    fail: ({ id }, message) => post(`tasks/${id}/failure`, { message }),
    status: async () => (await useCases.listAgents(person, { datasetId })).find(({ id }) => id === agentId),
    /** As if this many minutes had passed for its tasks. */
    wait: (minutes: number) => person.db.$executeRaw`
      UPDATE "Run" SET "createdAt" = "createdAt" - ago, "startedAt" = "startedAt" - ago,
        "leaseUntil" = "leaseUntil" - ago, "finishedAt" = "finishedAt" - ago
      FROM make_interval(mins => ${minutes}::int) AS ago WHERE program = ${programId}`,
  };
}

/** A table, an agent, and a job that has asked it to work. `more` adds to the job's definition. */
export async function agentOnJob(
  admin,
  places = ['detectors'],
  { rows = ROWS, more = (_table) => ({}) } = {},
) {
  const table = await importForTeam(admin, rows);
  const agent = await addAgent(table);
  const staffed = Object.fromEntries(places.map((place) => [place, named(agent.programId)]));
  const jobId = await startTestJob(table, { ...staffed, ...(await more(table)) });
  await settle(table);
  const finding = (row: number, column: number, changes = {}) => ({
    row,
    column: table.columnIds[column],
    confidence: 0.8,
    reason: 'It has a stray space',
    ...changes,
  });
  return { table, agent, jobId, finding };
}
