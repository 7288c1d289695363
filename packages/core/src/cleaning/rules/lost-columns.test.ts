import { tableFromRows } from '@emend/table';
import { expect, test } from 'vitest';
import { readHead } from '../../platform/table/head';
import { importRows, openTable, setUpFile } from '../../testing';
import { addReference, BRANCHES, dependency, lookup, writeRule } from '../../testing/test-rules';
import { checkEdit, countRuleFacets, getRule, listRules, retireRule } from '../../use-cases';
import { RULE_AGENTS } from './agents/rule-agents';
import { readRulebook } from './agents/rulebook';
import { readRuleEvidence } from './rule-evidence';

const { ada } = await setUpFile();
const POSTCODES = [
  ['Code', 'Town'],
  ['47901', 'Lafayette'],
  ['47904', 'Lafayette'],
  ['47906', 'West Lafayette'],
];
const firstColumn = (rows: string[][]) => rows.map(([value]) => [value]);

test('a look-up says that its reference table has lost a column, until a file has it again', async () => {
  const table = await importRows(ada, BRANCHES);
  const postcodes = await addReference(table, 'Postcodes', POSTCODES);
  await writeRule(table, lookup(table, postcodes));
  const outcome = async () => (await listRules(ada, table))[0].outcome;
  const before = await outcome();
  expect(before?.counts?.violatingRows).toBe(2);

  await postcodes.reload(firstColumn(POSTCODES), { mapping: postcodes.columnIds.slice(0, 1) });
  const error = 'This rule needs Town, which its table’s newest file does not have.';
  expect(await outcome()).toEqual({ error, counts: null });
  const edit = { tableId: table.tableId, columnId: table.columnIds[1], row: 0, value: 'Paris' };
  expect(await checkEdit(ada, edit)).toMatchObject([{ reason: error, isChecked: false }]);
  const head = await readHead(ada.db, table.tableId);
  const question = {
    current: tableFromRows(BRANCHES[0], BRANCHES.slice(1)),
    cells: [[2], [2]],
    vouched: [[], []],
  };
  for (const [program, work] of [
    ['rules', 'detect'],
    ['lookup', 'repair'],
  ]) {
    const agent = RULE_AGENTS[program](await readRulebook(ada, head, program, []));
    await expect(agent[work](question)).rejects.toThrow('A rule cannot run');
  }

  await postcodes.reload(POSTCODES);
  expect(await outcome()).toEqual(before);
});

test('so does a rule whose own table has lost one', async () => {
  const table = await importRows(ada, BRANCHES);
  await writeRule(table, dependency(table, 0, 1));
  await table.reload(firstColumn(BRANCHES), { mapping: table.columnIds.slice(0, 1), keyColumnIds: [] });
  expect((await listRules(ada, table))[0].outcome?.error).toContain('This rule needs City');
});

test.each(['its own', 'the reference'])(
  'and one whose column came with a load of %s table that is undone',
  async (which) => {
    const isOwn = which === 'its own';
    const table = await importRows(ada, isOwn ? firstColumn(BRANCHES) : BRANCHES);
    const { tableId } = table;
    const postcodes = await addReference(table, 'Postcodes', isOwn ? POSTCODES : firstColumn(POSTCODES));
    const grown = isOwn ? table : postcodes;
    const { version } = await grown.reload(isOwn ? BRANCHES : POSTCODES, {
      mapping: [...grown.columnIds, 'new'],
      keyColumnIds: [],
    });
    const both = await openTable(ada, tableId);
    const ruleId = await writeRule(both, lookup(both, await openTable(ada, postcodes.tableId)));
    await grown.undo(version);

    const error = expect.stringContaining(`This rule needs ${isOwn ? 'City' : 'Town'}`);
    expect(await listRules(ada, { tableId })).toMatchObject([{ outcome: { error } }]);
    expect(await getRule(ada, { ruleId })).toMatchObject({ violations: { error } });
    expect(await countRuleFacets(ada, { tableId })).toMatchObject([{ error }]);
    const [header, ...rows] = BRANCHES;
    const evidenceFor = await readRuleEvidence(ada, await readHead(ada.db, tableId));
    expect(evidenceFor({ hiddenFrom: [] }).check(tableFromRows(header, rows))).toEqual([]);
    await retireRule(ada, { ruleId });
    expect(await listRules(ada, { tableId })).toMatchObject([{ isRetired: true }]);
  },
);
