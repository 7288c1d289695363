import { readEverything, restoredCopy } from '@emend/database/testing/backups';
import { expect, test } from 'vitest';
import { publishMatches } from '../cleaning/duplicates/matches';
import { Prisma } from '../generated/client';
import { ANYONE, cellsOf, claim, importRows, settle, setUpFile, startTestJob } from '../testing';
import {
  addComment,
  answerPair,
  claimRows,
  declareKnowledge,
  deleteDataset,
  getTable,
  setRoles,
  suspendSource,
} from '../use-cases';

const { ada, services } = await setUpFile();
const { db } = ada;

const holder = { groupId: (await db.group.create({ data: { name: 'Clerks' } })).id };
const { id: connectionId } = await db.connection.create({
  data: { name: 'Shop', settings: {}, secrets: '' },
});

/** What ties a table to the world outside. Nothing here is ever dialled. */
async function connect({ tableId, datasetId }, releaseId: string) {
  await db.connectionGrant.create({ data: { connectionId, datasetId, canWrite: true } });
  await db.tableSource.create({ data: { tableId, connectionId, source: {}, settings: {} } });
  await db.writeBack.create({ data: { releaseId, connectionId, action: 'update', place: '', target: {} } });
  const ticks = { create: { at: new Date(), isByHand: true, releaseId } };
  await db.schedule.create({ data: { tableId, ownerId: ada.actor.id, settings: {}, ticks } });
  const { id: eventId } = await db.event.findFirstOrThrow({ where: { tableId } });
  const address = { origin: '', sealedUrl: '', sealedSecret: '' };
  await db.webhook.create({
    data: { datasetId, name: 'Hook', form: 'standard', ...address, deliveries: { create: { eventId } } },
  });
}

async function tableWithEveryKindOfRecord() {
  const table = await importRows(ada, [['town'], ['a'], ['b'], ['c'], ['d'], ['e']]);
  await table.step({ kind: 'formula', column: 'town', formula: 'LOWER([town])' });
  const runId = await table.propose([[0, 1].map((row) => ({ row, after: 'z' }))]);
  await table.decide('accept', runId, 0, { only: [0] });
  await table.decide('reject', runId, 0);
  await table.offer([2, 3, 4]);
  await claimRows(ada, table);
  await table.label(2, [{ kind: 'wrong' }]);
  await table.label(2, [{ kind: 'right' }]);
  await table.set(3, 0, 'y');
  await table.undo();
  await setRoles(ada, { ...table, holder, roles: { curator: true } });
  await declareKnowledge(ada, { holder, selection: cellsOf(table) });
  await startTestJob(table, { validators: ANYONE, sampling: { strategy: 'audit', verdicts: 1 } });
  await table.report(4, 0);
  await (await table.join('Val', 'validator')).judge(4, 0, 'wrong');
  await addComment(ada, { ...table, on: { columnId: table.columnIds[0], row: 4 }, text: 'Odd' });
  await answerPair(ada, { ...(await table.write()), rows: [0, 1], answer: 'different' });
  await publishMatches(ada, await claim(ada, (await table.queuedRun('dedupe')).id), {
    matches: [],
    questions: [],
  });
  const { id: factorId } = await db.factor.findFirstOrThrow({ where: { tableId: table.tableId } });
  await suspendSource(ada, { factorId, isSuspended: true });
  await table.setFormat(0, { mode: 'never-fill' });
  const { tableId, datasetId, columnIds } = table;

  const written = { number: 1, authorId: ada.actor.id };
  await db.rule.create({
    data: {
      tableId,
      authorId: ada.actor.id,
      versions: { create: { ...written, definition: { kind: 'required', column: columnIds[0] } } },
      disputes: { create: { ...written, note: 'Not always', cells: [] } },
    },
  });
  const counts = { rowCount: 5, changedCount: 0, unresolvedCount: 0 };
  const release = await db.release.create({
    data: {
      tableId,
      version: 1,
      name: 'May',
      authorId: ada.actor.id,
      sha256: '',
      fingerprint: '',
      naming: {},
      runId,
      ...counts,
    },
  });
  await db.downloadPart.create({ data: { runId, attempt: 1, index: 0, bytes: Uint8Array.of(1) } });
  await db.outsideAgent.create({ data: { datasetId, name: 'Agent', does: ['detect'], timeoutMinutes: 1 } });
  await settle(table);
  await table.claimRun('clean');
  await connect(table, release.id);
  return table;
}

const NOT_OF_A_DATASET = [
  'User',
  'Session',
  'Account',
  'Verification',
  'TwoFactor',
  'ApiKey',
  'ApiWrite',
  'Heartbeat',
  'PasswordTries',
  'Group',
  'GroupMember',
  'Connection',
  'Mailbox',
];
const countRecords = () =>
  Promise.all(
    Object.values(Prisma.ModelName)
      .filter((name) => !NOT_OF_A_DATASET.includes(name))
      .map(async (name) => (await db.$queryRawUnsafe(`SELECT count(*)::int FROM "${name}"`))[0].count),
  );

const kept = await tableWithEveryKindOfRecord();

test.each([
  ...['Changeset', 'Import', 'ColumnPart', 'Release', 'Repair', 'Decision'].map((name) => [name, 'version']),
  ...['Layout', 'BasePart', 'StepPlan', 'RecipeStep'].map((name) => [name, 'version']),
  ['Flag', 'version'],
  ['Verdict', 'version'],
  ['PairAnswer', 'version'],
  ['RuleVersion', 'number'],
  ['Factor', 'key'],
  ['FactorSet', 'id'],
  ['UploadPart', 'bytes'],
  ['Column', 'header'],
])('Postgres refuses to change %s', async (name, field) => {
  for (const sql of [
    `UPDATE "${name}" SET ${field} = ${field}`,
    `DELETE FROM "${name}"`,
    `TRUNCATE "${name}" CASCADE`,
  ]) {
    await expect(db.$executeRawUnsafe(sql)).rejects.toThrow('The ledger is append-only');
  }
});

test.each(['Table', 'Upload', 'Run', 'User'])(
  'deleting from %s cannot take the ledger with it',
  async (name) => {
    await expect(db.$executeRawUnsafe(`DELETE FROM "${name}"`)).rejects.toThrow(/append-only|foreign key/i);
  },
);

test.each(['Decision', 'Repair', 'Flag'])('a %s must belong to a changeset', async (name) => {
  const insert = `INSERT INTO "${name}" SELECT (json_populate_record(own, '{"version": 999}')).* FROM "${name}" own LIMIT 1`;
  await expect(db.$executeRawUnsafe(insert)).rejects.toThrow(/belong to a changeset|foreign key/);
});

test('a backup brings back every kind of record, under the same keys and triggers', async () => {
  const { databaseUrl } = services.settings;
  expect(await countRecords()).not.toContain(0);
  expect(await readEverything(await restoredCopy(databaseUrl))).toEqual(await readEverything(databaseUrl));
});

test('deleting a dataset removes all of its records, and no other’s', async () => {
  const before = await countRecords();
  expect(before).not.toContain(0);
  const table = await tableWithEveryKindOfRecord();
  await deleteDataset(ada, table);
  expect(await countRecords()).toEqual(before);
  await expect(getTable(ada, table)).rejects.toMatchObject({ code: 'notFound' });
  expect((await kept.rows()).flat()).toEqual(['z', 'b', 'c', 'd', 'e']);
});
