import { expect, test } from 'vitest';
import { Refusal, useCases } from '../index';
import {
  ANYONE,
  addPerson,
  EXPORTED,
  importForTeam,
  missingUseCases,
  setUpFile,
  startTestJob,
  tryUseCase,
  USE_CASES,
  upload,
} from '../testing';
import { ALL_ROLES } from './permissions';

const { services, ada } = await setUpFile();

/** Enough for each attempt to have its own, so that what one does cannot stop the next. */
const rows = Array.from({ length: 20 * Object.keys(USE_CASES).length }, (_, row) => row);
const table = await importForTeam(ada, [['town'], ...rows.map(() => ['old'])]);
const runId = await table.propose([rows.map((row) => ({ row, after: 'new' }))]);
const jobId = await startTestJob(table, { detectors: ANYONE });

async function joinThroughGroup(role) {
  const { person } = await table.join(`${role} through a group`);
  const { groupId } = await useCases.saveGroup(table.person, { name: role, memberIds: [person.actor.id] });
  await useCases.setRoles(table.person, { ...table, holder: { groupId }, roles: { [role]: true } });
  return person;
}

const elsewhere = await importForTeam(ada, [['town'], ['old']]);
const { person: outsider } = await elsewhere.join('Member of another dataset', ...ALL_ROLES);
const otherAdmin = await addPerson(table.person, 'Other admin', true);
const members = [];
for (const role of ALL_ROLES) {
  members.push(
    { role, person: (await table.join(role, role)).person },
    { role, person: await joinThroughGroup(role) },
  );
}

const suspended = await table.join('Suspended', ...ALL_ROLES);
await suspended.set(rows.shift(), 0, 'theirs');
const { id: factorId } = await ada.db.factor.findFirstOrThrow({ where: { name: 'Suspended' } });
await useCases.suspendSource(ada, { factorId, isSuspended: true });

/** A file belongs to no dataset yet, so the admin of any may send one. */
const OF_NO_DATASET = ['storeUpload', 'openUpload'];

function expectedOf(useCase, role) {
  const [allowed] = USE_CASES[useCase];
  if (allowed === 'signedIn') return 'allowed';
  if (allowed === 'installation') return 'forbidden';
  if (!role) return OF_NO_DATASET.includes(useCase) ? 'allowed' : 'notFound';
  return allowed.includes(role) ? 'allowed' : 'forbidden';
}

function attemptsIfSuspended(useCase) {
  // Its scene is another dataset, where they are not suspended. `suspend-source.test.ts` tries it on their own.
  if (useCase === 'deleteDataset') return [];
  const isReading = expectedOf(useCase, 'manager') === 'allowed' && useCase !== 'suspendSource';
  const expected = isReading || OF_NO_DATASET.includes(useCase) ? 'allowed' : 'forbidden';
  // They cannot make a change of their own to undo, so someone else sets that scene.
  const person = /undoChangeset/i.test(useCase) ? otherAdmin : suspended.person;
  return [{ person, caller: suspended.person, expected }];
}

test('every use-case has its permissions here', () => {
  expect(missingUseCases()).toEqual([]);
});

test.each(Object.keys(USE_CASES))('%s', async (useCase) => {
  const attempts = [
    { person: outsider, caller: { ...services, actor: null }, expected: 'unauthenticated' },
    { person: outsider, expected: expectedOf(useCase) },
    ...members.map(({ role, person }) => ({ person, expected: expectedOf(useCase, role) })),
    ...attemptsIfSuspended(useCase),
    { person: otherAdmin, expected: 'allowed' },
  ];
  for (const { person, caller = person, expected } of attempts) {
    const result = await tryUseCase(
      useCase,
      { table, person, row: rows.pop(), column: 0, runId, jobId },
      caller,
    );
    const said = `${caller.actor?.name ?? 'Nobody'}: ${result?.message}`;
    expect.soft(result instanceof Refusal ? result.code : 'allowed', said).toBe(expected);
  }
});

test('the lists that anyone may ask for hold nothing of a dataset that they are not in', async () => {
  const { person } = await table.join('Leaver', 'curator');
  const scene = { table, person, row: rows.pop(), column: 0, runId, jobId };
  for (const useCase of ['reportCell', 'getTask to repair']) await tryUseCase(useCase, scene);
  const mentions = () =>
    Promise.all(
      ['listDatasets', 'listReports', 'getInbox', 'claimTask'].map(async (name) =>
        JSON.stringify(await tryUseCase(name, scene)).includes(name === 'getInbox' ? jobId : table.tableId),
      ),
    );
  expect(await mentions()).not.toContain(false);
  await ada.db.membership.deleteMany({ where: { userId: person.actor.id } });
  expect(await mentions()).not.toContain(true);
});

test('an upload and its import are the uploader’s alone', async () => {
  const input = { uploadId: await upload(ada, 'a'), name: 'File', settings: {} };
  const { runId } = await useCases.startImport(ada, input);
  for (const name of ['openUpload', 'startImport', 'getRun', 'cancelRun']) {
    await expect(EXPORTED[name](otherAdmin, { ...input, runId })).rejects.toMatchObject({
      code: 'notFound',
    });
  }
});

test('one table’s id does not open another’s column', async () => {
  const mixed = table.as(table.person);
  mixed.columnIds = elsewhere.columnIds;
  const scene = { table: mixed, person: table.person, row: 0, column: 0, runId, jobId };
  const ofCells = [
    'getCell',
    'setCell',
    'reportCell',
    'judgeCells',
    'addComment',
    'listProposals',
    'decideProposals',
  ];
  for (const useCase of [
    ...ofCells,
    'setColumn',
    'declareKnowledge',
    'countJobCells',
    'planJob',
    'startJob',
  ]) {
    expect(await tryUseCase(useCase, scene), useCase).toMatchObject({
      message: 'This table has no such column.',
    });
  }
});
