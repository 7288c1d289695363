import { describe, expect, test } from 'vitest';
import { readHead } from '../../platform/table/head';
import { importForTeam, setUpFile, upload } from '../../testing';
import { addReference, BRANCHES, dependency, lookup, writeRule } from '../../testing/test-rules';
import * as useCases from '../../use-cases';
import { readReferences } from './references';

const {
  checkEdit,
  exportRules,
  getRule,
  importRules,
  listRules,
  previewRule,
  restoreRule,
  retireRule,
  saveRule,
  suggestRules,
} = useCases;
const { ada } = await setUpFile();
const [ZIP, CITY] = [0, 1];
const POSTCODES = [
  ['Code', 'Town'],
  ['47901', 'Lafayette'],
  ['47904', 'Lafayette'],
  ['47906', 'West Lafayette'],
];

async function branches(rows = BRANCHES) {
  const table = await importForTeam(ada, rows);
  return { table, eve: await table.join('Eve', 'expert') };
}

const names = async (table) => (await listRules(table.person, table)).map(({ name }) => name);

describe('writing rules', () => {
  test('a preview counts violations, shows the odd rows first, and saves nothing', async () => {
    const { eve } = await branches();
    const { name, violations } = await previewRule(eve.person, {
      ...eve,
      definition: dependency(eve, ZIP, CITY),
    });
    expect(name).toBe('Zip → City');
    expect(violations.counts).toEqual({ checkedRows: 7, violatingRows: 6, violatingCells: 12 });
    expect(violations.rows.slice(0, 2).map(({ cells }) => cells[CITY].value)).toEqual([
      'W Lafayette',
      'Lafayete',
    ]);
    expect(await names(eve)).toEqual([]);
  });

  test('a rule that cannot run shows its error and no count, and is not saved', async () => {
    const { eve } = await branches();
    const definition = { kind: 'pattern', column: eve.columnIds[ZIP], pattern: '(' };
    const { violations } = await previewRule(eve.person, { ...eve, definition });
    expect(violations).toMatchObject({ counts: null, error: expect.stringContaining('cannot be read') });
    await expect(writeRule(eve, definition)).rejects.toThrow('cannot be read');
  });

  test('a rule judges only its own table, and looks only in its own dataset', async () => {
    const [{ table }, other] = [await branches(), await branches()];
    const reference = await addReference(table, 'Postcodes', POSTCODES);
    await expect(writeRule(table, dependency(reference, ZIP, CITY))).rejects.toThrow(
      'This table has no such column',
    );
    await expect(writeRule(table, lookup(table, other.table))).rejects.toThrow(
      'This dataset has no such column',
    );
  });

  test('a change is a new version, and one based on an older version is refused', async () => {
    const { eve } = await branches();
    const ruleId = await writeRule(eve, dependency(eve, CITY, ZIP));
    const save = (number, definition, name?) =>
      saveRule(eve.person, { ...eve, basedOn: { ruleId, number }, definition, name });
    expect(await save(1, dependency(eve, CITY, ZIP))).toEqual({ ruleId, number: 1 });
    const both = await Promise.allSettled(
      ['Mine', 'Yours'].map((name) => save(1, dependency(eve, ZIP, CITY), name)),
    );
    expect(both.map(({ reason }) => reason?.code).sort()).toEqual(['conflict', undefined]);
    const { versions } = await getRule(eve.person, { ruleId });
    expect(versions).toMatchObject([
      { number: 2, sentence: 'Zip determines City' },
      { number: 1, name: 'City → Zip', author: 'Eve' },
    ]);
  });

  test('no two rules in force say the same, and a retired one is neither checked nor changed', async () => {
    const { eve } = await branches();
    const definition = dependency(eve, ZIP, CITY);
    const ruleId = await writeRule(eve, definition);
    await expect(writeRule(eve, definition)).rejects.toThrow('already has a rule');
    await retireRule(eve.person, { ruleId });
    expect(await listRules(eve.person, eve)).toMatchObject([{ isRetired: true, outcome: null }]);
    await expect(
      saveRule(eve.person, { ...eve, basedOn: { ruleId, number: 1 }, definition }),
    ).rejects.toThrow('retired');
    const twin = await writeRule(eve, definition);
    await expect(restoreRule(eve.person, { ruleId })).rejects.toThrow('already has a rule');
    await retireRule(eve.person, { ruleId: twin });
    await restoreRule(eve.person, { ruleId });
    expect((await listRules(eve.person, eve)).map(({ isRetired }) => isRetired)).toEqual([false, true]);
  });

  test('counts follow changes to the table, and to the one that a look-up reads', async () => {
    const { table } = await branches();
    const reference = await addReference(table, 'Postcodes', POSTCODES);
    await writeRule(table, lookup(table, reference));
    const violating = async () => (await listRules(ada, table))[0].outcome.counts.violatingRows;
    expect(await violating()).toBe(2);
    await table.set(2, CITY, 'West Lafayette');
    expect(await violating()).toBe(1);
    await reference.set(0, CITY, 'Elsewhere');
    expect(await violating()).toBe(2);
  });

  test('pages hold each violating row once', async () => {
    const { eve } = await branches([
      ['Code'],
      ...Array.from({ length: 120 }, (_, row) => [row % 2 ? '' : 'a']),
    ]);
    const ruleId = await writeRule(eve, { kind: 'required', column: eve.columnIds[0] });
    const pages = await Promise.all([0, 1, 2, 3].map((page) => getRule(eve.person, { ruleId, page })));
    expect(pages[0]).toMatchObject({ pageSize: 25, violations: { counts: { violatingRows: 60 } } });
    const rows = pages.flatMap(({ violations }) => violations.rows.map(({ row }) => row));
    expect(rows).toEqual(Array.from({ length: 60 }, (_, at) => 2 * at + 1));
  });

  test('a suggestion has its support, and is not offered once it has been adopted, even if retired', async () => {
    const rows = Array.from({ length: 80 }, (_, row) => [
      `Z${row % 8}`,
      row === 9 ? 'Twon 1' : `Town ${row % 4}`,
    ]);
    const { eve } = await branches([BRANCHES[0], ...rows]);
    const offered = async () =>
      (await suggestRules(eve.person, eve)).find(({ name }) => name === 'Zip → City');
    const suggestion = await offered();
    expect(suggestion).toMatchObject({ support: 79, checkedRows: 80 });
    await retireRule(eve.person, { ruleId: await writeRule(eve, suggestion.definition) });
    expect(await offered()).toBeUndefined();
  });
});

test('an edit is checked against the rules in force, together with the row’s other edits', async () => {
  const { table } = await branches();
  const ruleId = await writeRule(table, dependency(table, ZIP, CITY));
  const check = (value, alongside = []) =>
    checkEdit(ada, { ...table, row: 4, columnId: table.columnIds[CITY], value, alongside });
  expect(await check('Lafayette')).toEqual([]);
  expect(await check('Dayton')).toMatchObject([{ name: 'Zip → City', isChecked: true }]);
  expect(await check('Dayton', [{ columnId: table.columnIds[ZIP], value: '47941' }])).toEqual([]);
  await retireRule(ada, { ruleId });
  expect(await check('Dayton')).toEqual([]);
});

test('an edit that sides with most of its group is not warned of the group’s other errors', async () => {
  const { table } = await branches([...BRANCHES, ['47904', 'Lafayet']]);
  await writeRule(table, dependency(table, ZIP, CITY));
  const check = (value) => checkEdit(ada, { ...table, row: 4, columnId: table.columnIds[CITY], value });
  expect(await check('Lafayette')).toEqual([]);
  expect(await check('Lafayet')).toHaveLength(1);
});

describe('Table Schema', () => {
  test('rules go to another table, once, and what cannot go is named', async () => {
    const [{ eve }, { eve: other }] = [await branches(), await branches()];
    await writeRule(eve, { kind: 'pattern', column: eve.columnIds[ZIP], pattern: '\\d{5}' });
    await writeRule(eve, dependency(eve, ZIP, CITY));
    const { text, omitted } = await exportRules(eve.person, eve);
    expect(omitted).toMatchObject([{ what: 'Zip → City' }]);
    const added = ['Zip matches the pattern \\d{5}'];
    expect(await importRules(other.person, { ...other, text, isPreview: true })).toMatchObject({ added });
    expect(await names(other)).toEqual([]);
    await importRules(other.person, { ...other, text: `\ufeff${text.replaceAll('\n', '\r\n')}` });
    expect(await importRules(other.person, { ...other, text })).toMatchObject({ added: [], knownCount: 1 });
    expect(await names(other)).toEqual(added);
  });

  test.each([
    ['Zip,City', 'is JSON in UTF-8'],
    ['', 'is JSON in UTF-8'],
    ['[]', 'not a Table Schema'],
    [' '.repeat(1_000_001), 'at most 1,000,000'],
  ])('a bad file is refused, and told why (%#)', async (text, message) => {
    const { eve } = await branches();
    await expect(importRules(eve.person, { ...eve, text })).rejects.toMatchObject({
      code: 'invalid',
      message: expect.stringContaining(message),
    });
  });
});

describe('reference tables', () => {
  test('an expert adds one in that role, and no other kind of table', async () => {
    const { eve } = await branches();
    const { tableId } = await addReference(eve, 'Postcodes', POSTCODES);
    const { tables } = await useCases.getDataset(eve.person, eve);
    expect(tables.map(({ isReference }) => isReference)).toEqual([false, true]);
    expect(await ada.db.changeset.findMany({ where: { tableId } })).toMatchObject([{ role: 'expert' }]);
    const plain = { ...eve, uploadId: await upload(eve.person, 'a'), name: 'Plain', settings: {} };
    await expect(useCases.startImport(eve.person, plain)).rejects.toMatchObject({ code: 'forbidden' });
  });

  test('their pairs leave out hidden columns, blanks and the table itself', async () => {
    const { table } = await branches();
    const reference = await addReference(table, 'Codes', [
      ['Code', 'Town', 'Owner'],
      ['1', 'Ash', 'Kim'],
      ['2', ' ', 'Lou'],
    ]);
    const read = async ({ tableId }) => readReferences(ada, await readHead(ada.db, tableId));
    const before = await read(table);
    expect(before.relations).toHaveLength(6);
    await reference.setColumn(2, { hiddenFrom: ['curator'] });
    const after = await read(table);
    expect(after.key).not.toBe(before.key);
    expect(after.relations.map(({ pairs }) => pairs)).toEqual([[['1', 'Ash']], [['Ash', '1']]]);
    expect((await read(reference)).relations).toEqual([]);
  });
});

describe('hidden columns', () => {
  test('a rule that reads one, in any table, does not exist for those it is hidden from', async () => {
    const { table, eve } = await branches();
    const reference = await addReference(table, 'Postcodes', POSTCODES);
    const ruleId = await writeRule(eve, lookup(table, reference), 'Secret');
    const edit = { ...table, row: 0, columnId: table.columnIds[CITY], value: 'x' };
    expect(await checkEdit(eve.person, edit)).toHaveLength(1);
    await reference.setColumn(CITY, { hiddenFrom: ['expert'] });
    expect([
      await names(eve),
      await checkEdit(eve.person, edit),
      (await exportRules(eve.person, eve)).omitted,
    ]).toEqual([[], [], []]);
    for (const useCase of [getRule, retireRule])
      await expect(useCase(eve.person, { ruleId })).rejects.toThrow('no such rule');
    const overwrite = { ...eve, basedOn: { ruleId, number: 1 }, definition: dependency(eve, ZIP, CITY) };
    await expect(saveRule(eve.person, overwrite)).rejects.toThrow('no such rule');
    await expect(previewRule(eve.person, { ...eve, definition: lookup(table, reference) })).rejects.toThrow(
      'no such column',
    );
    expect(await getRule(ada, { ruleId })).toMatchObject({
      name: 'Secret',
      untouchedColumns: ['Zip', 'City'],
    });
  });

  test('nor does an earlier version that read one', async () => {
    const { table, eve } = await branches();
    const ruleId = await writeRule(table, dependency(table, ZIP, CITY));
    await useCases.disputeRule(ada, {
      ruleId,
      number: 1,
      note: 'No',
      cells: [{ columnId: table.columnIds[CITY], row: 0 }],
    });
    await saveRule(ada, {
      ...table,
      basedOn: { ruleId, number: 1 },
      definition: { kind: 'required', column: table.columnIds[ZIP] },
    });
    await table.setColumn(CITY, { hiddenFrom: ['expert'] });
    expect(await getRule(eve.person, { ruleId })).toMatchObject({ versions: [{ number: 2 }], disputes: [] });
  });
});

test('a pattern that is too much work cannot be saved, and one that is stored says so', async () => {
  const emails = Array.from({ length: 2000 }, (_, row) => [
    `${(row * 2_654_435_761).toString(36)}.${row}@example.org`,
  ]);
  const table = await importForTeam(ada, [['Email'], ...emails]);
  const [{ tableId }, pattern] = [table, '(.?){300}[a-m].{20}'];
  await expect(writeRule(table, { kind: 'pattern', column: table.columnIds[0], pattern })).rejects.toThrow(
    'too much work',
  );
  await importRules(ada, {
    tableId,
    text: JSON.stringify({ fields: [{ name: 'Email', constraints: { pattern } }] }),
  });
  await table.set(0, 0, 'a@example.org');
  expect(await listRules(ada, { tableId })).toMatchObject([
    { outcome: { error: expect.stringContaining('too much work'), counts: null } },
  ]);
});
