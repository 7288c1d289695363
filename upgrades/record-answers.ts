import type { Services } from '@emend/core';
import { ask } from './installation';

async function routesOfTable({ db }: Services, { id: tableId, version }) {
  const cells = await db.decision.findMany({ where: { tableId }, distinct: ['columnId', 'row'] });
  const releases = await db.release.findMany({ where: { tableId } });
  const lists = 'rows loads runs labels patterns proposals rules reports verdicts changesets releases'.split(
    ' ',
  );
  return [
    '',
    ...lists.map((list) => `/${list}`),
    ...Array.from({ length: version }, (_, before) => `/export?version=${before + 1}`),
    '/export?isMerged=true',
    ...releases.flatMap(({ id }) =>
      ['table', 'changes', 'unresolved'].map((content) => `/export?releaseId=${id}&content=${content}`),
    ),
    ...cells.flatMap(({ row, columnId }) =>
      ['decisions', 'provenance'].map((part) => `/rows/${row}/cells/${columnId}/${part}`),
    ),
  ].map((path) => `GET /tables/${tableId}${path}`);
}

export const scoreRoutes = (datasetId: string) =>
  ['reliability', 'expertise', 'validators'].map((list) => `GET /datasets/${datasetId}/scores/${list}`);

/** All that the API can read. Its answers may only gain fields, so they can be held against any later version. */
export async function recordAnswers(services: Services, { keys, datasetId, tableId }) {
  const { db } = services;
  const tables = await Promise.all(
    (await db.table.findMany()).map((table) => routesOfTable(services, table)),
  );
  const jobs = (await db.job.findMany()).flatMap(({ id }) => [`GET /jobs/${id}`, `GET /jobs/${id}/tasks`]);
  const routes = {
    admin: ['GET /me', 'GET /datasets', ...tables.flat(), ...jobs, ...scoreRoutes(datasetId)],
    // A column is hidden from this one.
    validator: ['GET /me', 'GET /tasks', `GET /tables/${tableId}/export`],
  };
  const answers = [];
  for (const [by, asked] of Object.entries(routes)) {
    for (const route of asked) answers.push({ by, route, answer: await ask(keys[by], route) });
  }
  return answers;
}
