import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { verifyPack } from '@emend/audit';
import { jsonLines, unpack } from '@emend/audit/testing';
import { FORMAT_NAMES } from '@emend/formats';
import { afterEach, expect, test, vi } from 'vitest';
import { Cache } from '../../platform/services/cache';
import { addPerson, named, settle, setUpFile, startTestJob } from '../../testing';
import * as useCases from '../../use-cases';
import { exported, exportedCsv, exportedRows, freeze, importText, packOf, reloadText } from './testing/files';

const { services, ada } = await setUpFile();
afterEach(() => vi.useRealTimers());

const MAY = 'id,town,size\nA,Hul,1\nB,York,2\nC,Leds,x\n';
const JUNE = 'id,town,size\nD,Bath,4\nC,Leds,x\n1,2,3,4\nB,York,2\nA,Hul,1\n';
const [TOWN, SIZE] = [1, 2];
const WHEN = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);

test('the changes say who, when, why and who approved, by key and in the order of the file', async () => {
  const table = await importText(ada, MAY);
  const [cora, vic] = [await table.join('Cora', 'curator'), await table.join('Vic', 'validator')];
  const edit = await cora.set(0, TOWN, 'Hull', { note: 'Rang them' });
  const verdict = await vic.judge(0, TOWN, 'accept');
  await cora.decide('accept', await table.propose([[], [{ row: 2, after: 'Leeds' }]]), TOWN);
  await cora.undo((await cora.set(1, TOWN, 'Ely')).version);
  await startTestJob(table, { detectors: named('raha'), repairers: named('baran') });
  await settle(table, { raha: [[], [], [{ row: 2 }]], baran: [[], [], [{ row: 2, after: '3' }]] });
  await reloadText(table, JUNE, { repeatsJobs: false });

  expect(await exportedRows(table, { content: 'changes' })).toEqual([
    ['Key: id', 'Row', 'Column', 'Imported', 'Now', 'Who', 'When', 'Why', 'Approved by'],
    ['C', '3', 'town', 'Leds', 'Leeds', 'Nearest value', WHEN, 'It is rare', 'Cora'],
    ['C', '3', 'size', 'x', '3', expect.stringContaining('Nearest value'), WHEN, 'It is rare', ''],
    ['A', '1', 'town', 'Hul', 'Hull', 'Cora', WHEN, 'Rang them', 'Cora; Vic'],
  ]);

  const release = await freeze(table);
  expect(release).toMatchObject({ author: 'Ada', rowCount: 4, changedCount: 3 });
  const pack = await packOf(table, release);
  await verifyPack(new Blob([pack]), { expect: release.fingerprint });
  const entries = await unpack(pack);
  expect([
    `${entries['originals/1-Table.csv']}`,
    `${entries[`originals/${release.version}-Next.csv`]}`,
  ]).toEqual([MAY, JUNE]);
  const changes = jsonLines(entries['changes.jsonl']);
  expect(changes.find(({ kind }) => kind === 'carried')).toMatchObject({
    row: 1,
    column: 2,
    before: 'Hul',
    after: 'Hull',
    by: 'Cora',
    why: 'Rang them',
    about: [edit.version],
    approvals: [
      { version: edit.version, by: 'Cora', at: WHEN },
      { version: verdict.version, by: 'Vic', at: WHEN },
    ],
  });
  expect(changes.filter(({ row }) => row === 2)).toMatchObject([
    { kind: 'applied', before: 'York', after: 'Ely', undoneAt: expect.any(Number) },
    { kind: 'undone', before: 'Ely', after: 'York', by: 'Cora' },
  ]);
  expect(changes.find(({ column }) => column === 3)).toMatchObject({ kind: 'applied', approvals: [] });
});

test('what is unresolved says what is known against each cell', async () => {
  const table = await importText(ada, MAY);
  const [cora, vic] = [await table.join('Cora', 'curator'), await table.join('Vic', 'validator')];
  await cora.report(0, TOWN, { note: 'No such town', suggestion: 'Hull' });
  await cora.set(2, SIZE, '9');
  await vic.judge(2, SIZE, 'sendBack');
  const flag = {
    row: 0,
    confidence: 1,
    reason: 'Too small',
    factors: [{ role: 'detector', key: 'a', name: 'Range' }],
  };
  await table.propose([[], [{ row: 2, after: 'Leeds' }]], undefined, [{}, {}, { flags: [flag] }]);

  expect(await exportedRows(table, { content: 'unresolved' })).toEqual([
    ['Row', 'Column', 'Value', 'State', 'Proposed', 'Who', 'Why'],
    ['1', 'town', 'Hul', 'Reported', 'Hull', 'Cora', 'No such town'],
    ['1', 'size', '1', 'Flagged', '', 'Range', 'Too small'],
    ['3', 'town', 'Leds', 'Repair proposed', 'Leeds', 'Nearest value', 'It is rare'],
    ['3', 'size', 'x', 'Known to be wrong', '', 'Vic', 'Still wrong'],
  ]);
  expect((await freeze(table)).unresolvedCount).toBe(4);
});

test('a table goes out in its file’s order with the rows set aside, or as a view or a past version has it', async () => {
  const table = await importText(ada, MAY);
  const { version } = await table.set(0, TOWN, 'Hull');
  await table.set(2, TOWN, 'Leeds');
  await reloadText(table, JUNE);
  const { tableId, columnIds } = table;
  expect(await exportedCsv(table)).toBe(JUNE.replace('Hul', 'Hull').replace('Leds', 'Leeds'));
  expect(await exportedCsv(table, { at: version })).toBe(MAY.replace('Hul', 'Hull'));
  expect(await exportedCsv(table, { view: { search: 'l' } })).toBe('id,town,size\nC,Leeds,x\nA,Hull,1\n');
  const view = { search: 'l', sort: { columnId: columnIds[TOWN], descending: false } };
  expect(await exportedCsv(table, { view })).toBe('id,town,size\nA,Hull,1\nC,Leeds,x\n');
  const changes = await exportedRows(table, { content: 'changes', view: { search: 'hull' } });
  expect(changes.slice(1).map(([key]) => key)).toEqual(['A']);

  await useCases.answerPair(ada, { tableId, rows: [2, 3], answer: 'same', idempotencyKey: randomUUID() });
  expect(await exportedCsv(table, { isMerged: true })).toBe(
    'id,town,size\nD,Leeds,4\n1,2,3,4\nB,York,2\nA,Hull,1\n',
  );
  expect((await exported(table, { at: version, view, content: 'changes' })).about).toBe(
    'version 2, filtered, changes',
  );
});

test('a release keeps its bytes through new runs, a reload, renaming, hiding and the passing of time', async () => {
  const bea = await addPerson(services, 'Bea', true);
  const table = await importText(bea, MAY);
  await table.set(0, TOWN, 'Hull');
  await table.propose([[], [{ row: 2, after: 'Leeds' }]]);
  const release = await freeze(table, 'May', { note: 'For the audit' });
  async function everyExport() {
    const cold = table.as({ ...table.person, cache: new Cache() });
    const files = [await packOf(cold, release)];
    for (const content of ['table', 'changes', 'unresolved']) {
      for (const format of FORMAT_NAMES)
        files.push(await buffer((await exported(cold, { releaseId: release.id, content, format })).file));
    }
    return files.map((bytes) => bytes.toString('latin1'));
  }
  const before = await everyExport();
  expect(before.join()).toContain('Leds,Repair proposed,Leeds');

  for (let run = 0; run < 6; run++) await table.propose([]);
  await table.undo();
  await reloadText(table, JUNE);
  await table.setColumn(SIZE, { hiddenFrom: ['dataUser'] });
  await ada.db.user.update({ where: { id: bea.actor.id }, data: { name: 'Beatrice' } });
  await ada.db.table.update({ where: { id: table.tableId }, data: { name: 'Renamed' } });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 86_400_000 });
  expect(await everyExport()).toEqual(before);
  expect(await ada.db.run.count({ where: { tableId: table.tableId, findings: { some: {} } } })).toBe(6);
});

test('someone with a hidden column gets no pack, hash or count, and no trace of it in an export', async () => {
  const table = await importText(ada, `${MAY}1,2,3,secret\n`);
  const cora = await table.join('Cora', 'curator');
  const quoting = [0, 2].map((row) => ({ row, after: 'Ely', reason: 'As the secret has it' }));
  await table.decide('accept', await table.propose([[], quoting]), TOWN, { only: [0] });
  await table.set(1, SIZE, 'secret');
  const { releaseId } = await freeze(table);
  await table.setColumn(SIZE, { hiddenFrom: ['curator'] });

  for (const content of ['table', 'changes', 'unresolved']) {
    expect(await exportedCsv(table, { releaseId, content })).toContain('secret');
    expect(await exportedCsv(cora, { releaseId, content })).not.toMatch(/secret|size/);
  }
  expect((await useCases.listReleases(cora.person, table)).releases).toMatchObject([
    { name: 'May', whole: null },
  ]);
  await expect(packOf(cora, { releaseId })).rejects.toMatchObject({ code: 'forbidden' });
  await expect(freeze(cora, 'Mine')).rejects.toMatchObject({ code: 'forbidden' });
});

test('a name is used once, a release belongs to its table, and an earlier version can be frozen', async () => {
  const [table, other] = [await importText(ada, MAY), await importText(ada, MAY)];
  await table.set(0, TOWN, 'Hull');
  const attempts = await Promise.allSettled([1, 2].map(() => freeze(table, 'May', { at: 1 })));
  expect(attempts.map(({ reason }) => reason?.code).sort()).toEqual(['conflict', undefined]);
  const { releaseId } = attempts.find(({ value }) => value).value;
  expect(await exportedCsv(table, { releaseId })).toBe(MAY);
  await expect(exported(other, { releaseId })).rejects.toMatchObject({ code: 'notFound' });
  await expect(exported(table, { releaseId, at: 2 })).rejects.toMatchObject({ code: 'invalid' });
  await expect(freeze(table, 'Later', { at: 3 })).rejects.toMatchObject({ code: 'invalid' });
});
