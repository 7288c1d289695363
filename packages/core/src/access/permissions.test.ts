import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import * as core from '../index';
import { addPerson, importRows, setUpFile, upload } from '../testing';
import { ALL_ROLES } from './permissions';

const { services, ada } = await setUpFile();
const { useCases, Refusal, checkHealth, closeServices, servicesFromEnvironment, ...others } = core;
const everyUseCase = { ...useCases, ...others };

const CURATORS = ['curator', 'admin'];
const CONFIRMERS = ['validator', ...CURATORS];
/** No role on a dataset is enough: these are for an admin of the installation. */
const NO_ROLE = [];

/** Each use-case, the roles that may use it, and how its input differs from the one that all get. */
const CASES: [
  name: string,
  allowed: readonly string[],
  variant?: string,
  prepare?: (table, person, row) => unknown,
][] = [
  ...['getTable', 'getImportReport', 'exportTable', 'getCell', 'readRows', 'listChangesets'].map((name) => [
    name,
    ALL_ROLES,
  ]),
  ...['listPatterns', 'listProposals', 'getRun', 'listRuns', 'getProgress'].map((name) => [name, ALL_ROLES]),
  ...['claimRows', 'getRowToLabel', 'labelRow', 'skipRow', 'decideProposals'].map((name) => [name, CURATORS]),
  ['withdrawLabel', CURATORS, '', (table, _, row) => table.label(row, [{ kind: 'right' }])],
  ['startRun', CURATORS],
  ['cancelRun', CURATORS],
  ['setCell', CURATORS, 'to repair', () => ({ value: 'new' })],
  ['setCell', CONFIRMERS, 'to confirm', () => ({ value: 'old' })],
  [
    'undoChangeset',
    CONFIRMERS,
    'on one’s own',
    (table, person, row) => table.as(asAdmin(person)).set(row, 0, 'new'),
  ],
  ['undoChangeset', ['admin'], 'on another’s', (table, _, row) => table.set(row, 0, 'new')],
  ['deleteDataset', ['admin']],
  ['storeUpload', NO_ROLE],
  ['openUpload', NO_ROLE],
  ['startImport', NO_ROLE],
];

const asAdmin = (person) => ({ ...ada, actor: { ...(person.actor ?? ada.actor), isAdmin: true } });

const outsider = await addPerson(services, 'Outsider');
const otherAdmin = await addPerson(services, 'Other admin', true);
const members = await Promise.all(ALL_ROLES.map((role) => addPerson(services, role)));
const people = [{ ...services, actor: null }, outsider, ...members, otherAdmin];

/** With a row for each person, so that what one does cannot stop the next. */
async function sharedTable() {
  const table = await importRows(ada, [['town'], ...people.map(() => ['old'])]);
  const { datasetId } = table;
  await ada.db.membership.createMany({
    data: members.map(({ actor }) => ({ datasetId, userId: actor.id, role: actor.name })),
  });
  return { table, runId: await table.propose([people.map((_, row) => ({ row, after: 'new' }))]) };
}

test('every use-case has its permissions here', () => {
  const covered = new Set([...CASES.map(([name]) => name), 'listDatasets']);
  expect([...covered].sort()).toEqual(Object.keys(everyUseCase).sort());
});

test.each(
  CASES.map(([name, allowed, variant = '', prepare]) => [`${name} ${variant}`, name, allowed, prepare]),
)('%s', async (_title, name, allowed, prepare) => {
  let { table, runId } = await sharedTable();
  const outcomes = {};
  for (const [row, person] of people.entries()) {
    const input = {
      ...{
        tableId: table.tableId,
        columnId: table.columnIds[0],
        runId,
        row,
        only: [row],
        offset: 0,
        limit: 1,
      },
      ...{ pattern: 'Fix', order: 'typical', verdict: 'accept', cells: [{ kind: 'right' }] },
      ...{ name: 'File', settings: {}, bytes: Readable.from([]), maxBytes: 1 },
      ...{ basedOn: 1, idempotencyKey: randomUUID() },
      uploadId: allowed === NO_ROLE && (await upload(asAdmin(person), 'a')),
      ...(await prepare?.(table, person, row)),
    };
    const outcome = await everyUseCase[name](person, input).then(
      () => 'allowed',
      (error) => (error instanceof Refusal ? error.code : error),
    );
    outcomes[person.actor?.name ?? 'Nobody'] = outcome;
    if (name === 'deleteDataset' && outcome === 'allowed') ({ table, runId } = await sharedTable());
  }
  expect(outcomes).toEqual({
    Nobody: 'signedOut',
    Outsider: allowed === NO_ROLE ? 'forbidden' : 'notFound',
    ...Object.fromEntries(ALL_ROLES.map((role) => [role, allowed.includes(role) ? 'allowed' : 'forbidden'])),
    'Other admin': 'allowed',
  });
});

test('listDatasets shows a dataset to its members and to admins', async () => {
  const { table } = await sharedTable();
  const [nobody, ...signedIn] = people;
  await expect(useCases.listDatasets(nobody, {})).rejects.toMatchObject({ code: 'signedOut' });
  for (const person of signedIn) {
    const ids = (await useCases.listDatasets(person, {})).map(({ tableId }) => tableId);
    expect(ids.includes(table.tableId)).toBe(person !== outsider);
  }
});

test('an upload and its import are the uploader’s alone', async () => {
  const input = { uploadId: await upload(ada, 'a'), name: 'File', settings: {} };
  const { runId } = await useCases.startImport(ada, input);
  for (const name of ['openUpload', 'startImport', 'getRun', 'cancelRun']) {
    await expect(everyUseCase[name](otherAdmin, { ...input, runId })).rejects.toMatchObject({
      code: 'notFound',
    });
  }
});

test('one table’s id does not open another’s column', async () => {
  const [{ table }, other] = [await sharedTable(), await sharedTable()];
  const input = {
    ...{ tableId: table.tableId, columnId: other.table.columnIds[0], runId: other.runId, row: 0, value: 'x' },
    ...{ pattern: 'Fix', order: 'typical', verdict: 'accept', basedOn: 1, idempotencyKey: randomUUID() },
  };
  for (const name of ['getCell', 'setCell', 'listProposals', 'decideProposals']) {
    await expect(useCases[name](ada, input)).rejects.toThrow('This table has no such column.');
  }
});
