import { expect, test } from 'vitest';
import { Cache } from '../../platform/services/cache';
import { DETECTOR, importRows, REPAIRER, setUpFile } from '../../testing';
import { getCell, getTable, listPatterns, listProposals } from '../../use-cases';

const { ada } = await setUpFile();

async function proposedTable() {
  const table = await importRows(ada, [['town', 'code'], ...[...'aaab'].map((town) => [town, '1'])]);
  const proposals = [...'AAAB'].map((after, row) => ({ row, after, groupColumns: [1] }));
  return { table, proposals, runId: await table.propose([proposals]) };
}
const towns = async (table) => (await table.rows()).map(([town]) => town).join('');

test('a proposal changes nothing until it is accepted', async () => {
  const { table, runId } = await proposedTable();
  expect(await towns(table)).toBe('aaab');
  expect((await getTable(ada, table)).counts).toEqual({ proposed: 4, flagged: 0, repaired: 0, confirmed: 0 });
  expect(await table.decide('accept', runId, 0, { except: [1] })).toEqual({
    version: 2,
    summary: 'Accepted 3 repairs in town: Fix',
  });
  expect(await towns(table)).toBe('AaAB');
  expect((await getTable(ada, table)).counts).toMatchObject({ proposed: 1, repaired: 3 });
});

test('a pattern that has been emptied since it was listed says by whom, unless by the reviewer', async () => {
  const { table, runId } = await proposedTable();
  const sam = await table.join('Sam', 'curator');
  const pattern = { tableId: table.tableId, runId, columnId: table.columnIds[0], pattern: 'Fix' };
  const listedAt = await table.version();
  const look = ({ person }) => listProposals(person, { ...pattern, order: 'typical', listedAt });
  await sam.set(0, 0, 'x');
  expect(await look(table)).toMatchObject({ cellCount: 3, decidedBy: null });
  await sam.decide('reject', runId, 0);
  expect(await look(table)).toMatchObject({ cellCount: 0, decidedBy: 'Sam' });
  expect(await look(sam)).toMatchObject({ cellCount: 0, decidedBy: null });
});

test('a machine never overwrites what a person wrote or confirmed, even since the reviewer looked', async () => {
  const { table, runId, proposals } = await proposedTable();
  await table.set(0, 0, 'x');
  await table.set(1, 0, 'a');
  await table.label(2, [{ kind: 'right' }, { kind: 'unsure' }]);
  await table.decide('accept', runId, 0, { basedOn: 1 });
  expect(await towns(table)).toBe('xaaB');
  await expect(table.decide('accept', await table.propose([proposals]), 0)).rejects.toThrow(
    'already been decided',
  );
});

test('only what the reviewer saw is decided: not a proposal that reopened, nor a newer run’s', async () => {
  const { table, runId } = await proposedTable();
  const { version } = await table.set(0, 0, 'x');
  await table.undo();
  await table.propose([[{ row: 1, after: 'newer' }]]);
  await table.decide('accept', runId, 0, { basedOn: version });
  expect(await towns(table)).toBe('aAAB');
});

test('proposals that were cleared away, or are another table’s, cannot be decided', async () => {
  const { table, runId, proposals } = await proposedTable();
  const other = await proposedTable();
  await expect(table.decide('accept', other.runId, 0)).rejects.toMatchObject({ code: 'conflict' });
  for (let runs = 0; runs < 5; runs++) await table.propose([proposals]);
  const uncached = table.as({ ...ada, cache: new Cache() });
  await expect(uncached.decide('accept', runId, 0)).rejects.toThrow('Newer proposals have replaced these');
});

test('a rejected value is not proposed again, but another may be', async () => {
  const { table, runId } = await proposedTable();
  await table.decide('reject', runId, 0);
  await table.propose([[...'AZ'].map((after, row) => ({ row, after }))]);
  expect(await table.cell(0, 0)).toMatchObject({ value: 'a', status: 'flagged', proposal: null });
  expect(await table.cell(1, 0)).toMatchObject({ status: 'proposed', proposal: { after: 'Z' } });
});

test('accepted, rejected and human repairs each keep their provenance', async () => {
  const { table, runId } = await proposedTable();
  const cy = table.as(await table.addMember('Cy', 'curator'));
  await cy.decide('accept', runId, 0, { only: [0, 1] });
  await cy.decide('reject', runId, 0, { only: [2] });
  await table.set(2, 0, 'mine');

  const factors = [DETECTOR, REPAIRER].map(({ role, name }) => ({ role, name }));
  const repair = { change: { before: 'a' }, confidence: 0.75, reason: 'It is rare', factors };
  const byCy = { author: 'Cy', role: 'curator', value: 'A', ...repair };
  const human = {
    change: { before: 'a' },
    confidence: null,
    factors: factors.map(({ role }) => ({ role, name: 'Ada' })),
  };
  expect((await table.cell(0, 0)).history).toMatchObject([
    { kind: 'applied', ...byCy, factors: [...factors, { role: 'repairer', name: 'Cy' }] },
  ]);
  expect((await table.cell(2, 0)).history).toMatchObject([
    { kind: 'applied', value: 'mine', author: 'Ada', ...human },
    { kind: 'rejected', ...byCy },
  ]);
  const reviews = await ada.db.changeset.findMany({
    where: { runId },
    select: { tableId: true, version: true },
  });
  const stored = await ada.db.repair.findMany({ where: { OR: reviews } });
  const shared = { pattern: 'Fix', groupColumnIds: [table.columnIds[1]], factorSetId: stored[0].factorSetId };
  expect(stored.filter(({ row }) => row < 2)).toMatchObject([shared, shared]);
  expect(stored.find(({ row }) => row === 2)).toMatchObject({ ...shared, factorSetId: expect.any(Number) });
});

test('each repair of a pattern gets its own set of factors, whatever their order', async () => {
  const { table } = await proposedTable();
  const sets = [[REPAIRER], [], [REPAIRER, DETECTOR], [DETECTOR, REPAIRER, DETECTOR]];
  await table.decide(
    'accept',
    await table.propose([sets.map((factors, row) => ({ row, after: 'z', factors }))]),
    0,
  );
  const cells = await Promise.all(sets.map((_, row) => table.cell(row, 0)));
  expect(cells.map(({ history }) => history[0].factors.length)).toEqual([2, 1, 3, 3]);
  expect(await ada.db.factorSet.count({ where: { tableId: table.tableId } })).toBe(3);
});

test('patterns come by what they would repair, and a page shows each change before any repeat', async () => {
  const { table, proposals } = await proposedTable();
  proposals[3].confidence = 0.25;
  const runId = await table.propose([proposals, [{ row: 0, after: '2', confidence: 1 }]]);
  expect((await listPatterns(ada, table)).patterns).toMatchObject([
    { columnTitle: 'town', cellCount: 4, confidence: 0.625 },
    { columnTitle: 'code', cellCount: 1, confidence: 1 },
  ]);
  const pattern = { tableId: table.tableId, runId, columnId: table.columnIds[0], pattern: 'Fix' };
  const rowsIn = async (order) =>
    (await listProposals(ada, { ...pattern, order })).proposals.map(({ row }) => row);
  expect(await rowsIn('typical')).toEqual([0, 3, 1, 2]);
  expect(await rowsIn('oddest')).toEqual([3, 0, 1, 2]);
});

test('a pattern that is being looked at follows the ledger, and ignores a newer run', async () => {
  const { table, runId } = await proposedTable();
  const { version } = await table.set(0, 0, 'x');
  await table.propose([[{ row: 1, after: 'newer' }]]);
  const held = { tableId: table.tableId, runId, columnId: table.columnIds[0] };
  expect(
    await listProposals(ada, { ...held, pattern: 'Fix', order: 'typical', unticked: [0, 2] }),
  ).toMatchObject({
    seen: { runId, basedOn: version },
    cellCount: 3,
    closed: [0],
  });
  expect((await getCell(ada, { ...held, row: 1 })).proposal.after).toBe('A');
});
