import { useCases } from '@emend/core';
import { claim, expireLease, openTable } from '@emend/core/testing';
import { HEAVY_FILES, HEAVY_WORK, orderColumnRuns, reportAlive, requestWork } from '@emend/core/worker';
import { readHead } from '../../packages/core/src/platform/table/head';
import { ask, runWorker, settle } from '../installation';
import { editAndJudge, linkDuplicates, teachMethod } from './clean-by-hand';
import { readAndWriteBack } from './connections';
import { formTeam } from './form-team';
import { askForNotices } from './notices';
import { finishJobs, leaveJobsOpen, repairByDependency, tryOutsideAgent } from './run-jobs';
import { addSignOn } from './sign-on';
import { CLEAN, csvOf, DIRTY, HEADER, importTables, store, TOWN, WEIGHT } from './tables';
import { writeRules } from './write-rules';

/** A trial, and then the load: a row goes, one comes, one repair is made at the source, and another lapses. */
async function loadNextFile({ parcels }) {
  const { person: ada, tableId, columnIds } = parcels;
  const rows = DIRTY.with(1, DIRTY[1].with(TOWN, CLEAN[1][TOWN])).with(10, DIRTY[10].with(WEIGHT, '44'));
  const file = csvOf([HEADER, ['P200', 'D0', 'Ashbyx', '12 kg', '2.50', ''], ...rows.slice(0, -1)]);
  const uploadId = await store(ada, 'parcels-next.csv', file);
  for (const isTrial of [true, false]) {
    const reload = { mapping: columnIds, keyColumnIds: columnIds.slice(0, 1), repeatsJobs: false, isTrial };
    await useCases.startReload(ada, { tableId, uploadId, settings: {}, reload });
    await settle(ada);
  }
}

async function appendDepot({ depots: { person: ada, tableId, columnIds } }) {
  const uploadId = await store(
    ada,
    'more-depots.csv',
    csvOf([
      ['depot', 'town'],
      ['D99', 'Farhaven'],
    ]),
  );
  const reload = { mode: 'append' as const, mapping: columnIds, repeatsJobs: false };
  await useCases.startReload(ada, { tableId, uploadId, settings: {}, reload });
  await settle(ada);
}

/** Steps on columns and on rows, a correction that one carries, and an undo from under the others. */
async function reshapeDepots({ depots }) {
  const { person, tableId } = depots;
  await depots.step({ kind: 'duplicate', column: 'town', into: 'sign' });
  const rename = await depots.step({ kind: 'rename', column: 'sign', to: 'signpost' });
  const { rowIdCount: row } = await readHead(person.db, tableId);
  for (const value of ['D97', 'D 97'])
    await depots.step({ kind: 'addRow', cells: [{ column: 'depot', value }] });
  await useCases.answerPair(person, { ...(await depots.write()), rows: [row, row + 1], answer: 'same' });
  await depots.step({ kind: 'mergeRows', keys: ['depot'] }, { isLinked: true });
  await (await openTable(person, tableId)).set(row, 2, 'Newport');
  await depots.step({ kind: 'formula', column: 'signpost', formula: 'UPPER([signpost])' });
  await depots.undo(rename.version);
  await settle(person);
}

/** As if a web process had died while it waited for a worker's plan, and for its file. */
async function leaveAnswerUnread({ parcels }) {
  const { person: ada, datasetId } = parcels;
  const planning = [...HEAVY_WORK.keys()].find(({ name }) => name === 'plan-job');
  const { definition } = await ada.db.job.findFirstOrThrow({ where: { datasetId } });
  await requestWork(ada, { requesterId: ada.actor.id }, planning, {
    datasetId,
    definition,
    actor: ada.actor,
  });
  const exporting = [...HEAVY_FILES.keys()].find(({ name }) => name === 'export-table');
  const table = await readHead(ada.db, parcels.tableId);
  const wanted = { edition: { table }, view: { facets: [], search: '' }, content: 'table', format: 'csv' };
  await requestWork(ada, { requesterId: ada.actor.id, kind: 'download' }, exporting, wanted);
  await settle(ada);
}

/** As if the server were stopped with one run cancelled, one waiting, and one that has fanned out by column. */
async function stopInMidWork({ parcels, depots }) {
  const ada = parcels.person;
  await useCases.cancelRun(ada, await useCases.startRun(ada, parcels));
  await useCases.startRun(ada, parcels);
  const { runId } = await useCases.startRun(ada, { tableId: depots.tableId, method: 'raha-baran' });
  const run = await claim(ada, runId);
  // The run's next attempt does without it.
  await orderColumnRuns(ada, run, 'study 0', [
    { digest: 'outdated', scope: 'outdated', question: { format: 0 } },
  ]);
  await expireLease(ada, runId);
  await reportAlive(ada, 'a-worker', { threads: 1, runIds: [runId] });
  await ada.db.heartbeat.updateMany({
    data: { host: 'worker.example', pid: 1, seenAt: new Date(Date.now() - 60_000) },
  });
}

/** Fills an installation with every kind of record, through the use-cases and a real worker. Gives the handles. */
export async function tellStory(site) {
  const { ada, admin } = site;
  const worker = runWorker(ada);
  const tables = await importTables(ada);
  const { tableId, datasetId, columnIds } = tables.parcels;
  const stage = { ...tables, ...(await formTeam(site, tables.parcels)) };
  const keyOf = async (person) => (await useCases.createApiKey(person, { name: 'Nightly' })).key;
  const keys = { admin: await keyOf(ada), validator: await keyOf(stage.validator.person) };
  const freeze = (name: string) => useCases.freezeRelease(ada, { tableId, name, note: 'For the audit' });

  const lookupId = await writeRules(stage);
  await teachMethod(stage);
  await finishJobs({ ...stage, lookupId });
  const agentKey = await tryOutsideAgent(stage);
  await editAndJudge(stage);
  await linkDuplicates(stage);
  await settle(ada);
  await freeze('First');
  await loadNextFile(stage);
  await appendDepot(stage);
  await reshapeDepots(stage);
  await repairByDependency(stage);
  await addSignOn(site);
  await leaveJobsOpen(stage);
  const keyedWrite = [
    `PUT /tables/${tableId}/rows/27/cells/${columnIds[WEIGHT]}`,
    { value: '61' },
    { 'idempotency-key': 'once' },
  ];
  await ask(keys.admin, ...keyedWrite);
  await settle(ada);
  const { releaseId } = await freeze('Second');
  await readAndWriteBack(ada);
  await leaveAnswerUnread(stage);
  await worker.stop();
  await stopInMidWork(stage);
  await askForNotices(stage);

  const [invitation, cookies] = [stage.invitation, [...admin.cookies]];
  return {
    datasetId,
    tableId,
    releaseId,
    keys: { ...keys, agent: agentKey },
    keyedWrite,
    invitation,
    cookies,
  };
}
