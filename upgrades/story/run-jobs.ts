import { randomUUID } from 'node:crypto';
import { useCases } from '@emend/core';
import { ANYONE, cellsOf, named, startTestJob, tasksOf } from '@emend/core/testing';
import { ask, settle } from '../installation';
import { DEPOT, PARCEL, TOWN, WEIGHT } from './tables';

async function startJob(parcels, name: string, definition) {
  const jobId = await startTestJob(parcels, definition, name);
  await settle(parcels.person);
  return jobId;
}

async function judgeTasks(validator, answer) {
  for (const { id: taskId, rows } of await tasksOf(validator)) {
    const verdict = { ...(await validator.write()), taskId, inspected: rows.slice(0, 1), ...answer };
    await useCases.judgePattern(validator.person, verdict);
  }
  await settle(validator.person);
}

/** Two jobs that run to their end: a rule's repairs with a validator, and a random audit. */
export async function finishJobs({ parcels, validator, lookupId }) {
  await startJob(parcels, 'Look towns up', {
    cells: [cellsOf(parcels, [TOWN])],
    detectors: named(`rule:${lookupId}`),
    repairers: named('lookup'),
    validators: ANYONE,
  });
  await judgeTasks(validator, { isOldWrong: true, isNewRight: true });
  await startJob(parcels, 'Audit', {
    cells: [cellsOf(parcels, [PARCEL])],
    validators: ANYONE,
    sampling: { strategy: 'audit', verdicts: 2 },
    budget: { people: 1, money: 50, minutes: 60 },
  });
  await judgeTasks(validator, { isOldWrong: false });
}

/** It repairs a cell badly, is suspended, and has its work taken back. Gives its key. */
export async function tryOutsideAgent({ parcels }): Promise<string> {
  const { person: ada, datasetId, columnIds } = parcels;
  const agent = { datasetId, name: 'Guesser', does: ['detect', 'repair'], timeoutMinutes: 5 };
  const { key, programId } = await useCases.registerAgent(ada, agent);
  const filter = [{ column: columnIds[PARCEL], operator: 'is', value: 'P120' }];
  await startJob(parcels, 'Guess', {
    cells: [cellsOf(parcels, [DEPOT], filter)],
    repairers: named(programId),
  });
  const { task } = await ask(key, 'POST /agent/claim');
  const proposals = [{ row: 20, column: columnIds[DEPOT], value: 'D7', confidence: 0.5, reason: 'A hunch' }];
  await ask(key, `POST /agent/tasks/${task.id}/answer`, { proposals });
  await settle(ada);
  const { id: factorId } = await ada.db.factor.findFirstOrThrow({ where: { name: agent.name } });
  await useCases.undoSource(ada, { factorId, idempotencyKey: randomUUID() });
  await useCases.suspendSource(ada, { factorId, isSuspended: true });
  return key;
}

/** With no validators, so its repairs are applied at once. Each keeps the group of rows that it read. */
export const repairByDependency = ({ parcels }) =>
  startJob(parcels, 'Make towns agree', {
    cells: [cellsOf(parcels, [TOWN])],
    repairers: named('dependencies'),
  });

/** One is cancelled, one is paused, and one has tasks that are open, claimed and handed back. */
export async function leaveJobsOpen({ parcels, user, curator, validator }) {
  const ada = parcels.person;
  for (const state of ['cancelled', 'paused']) {
    const filter = [{ column: parcels.columnIds[PARCEL], operator: 'is', value: 'P121' }];
    const jobId = await startJob(parcels, `To be ${state}`, {
      cells: [cellsOf(parcels, [DEPOT], filter)],
      validators: ANYONE,
    });
    await useCases.setJobState(ada, { jobId, state });
  }
  await startJob(parcels, 'Keep weights right', {
    cells: [{ ...cellsOf(parcels, [WEIGHT]), view: { search: 'P1' } }],
    detectors: named(user),
    repairers: named(curator),
    validators: named(validator),
  });
  for (const row of [17, 18, 19]) await user.report(row, WEIGHT);
  await curator.set(19, WEIGHT, '51');
  await settle(ada);
  const [{ id: taskId }] = await tasksOf(curator);
  await useCases.handBackTask(curator.person, { taskId, note: 'I have no scales' });
  await useCases.claimTask(curator.person, { kind: 'repair' });
}
