import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { OPERATIONS } from '@emend/api/testing';
import { useCases } from '@emend/core';
import { addPerson, openSource } from '@emend/core/testing';
import { FORMAT_NAMES, readTable, writeCsv } from '@emend/formats';
import { generateSample } from '@emend/sample';
import { rowAt } from '@emend/table';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { Program } from './testing/program';
import { setUpSite } from './testing/site';

const { services, ada } = await setUpSite();
const admin = await Program.of(ada);

const worker = spawn(process.execPath, ['--import', 'tsx', 'src/main.ts'], {
  cwd: join(import.meta.dirname, '../../../worker'),
  env: {
    DATABASE_URL: services.settings.databaseUrl,
    EMEND_SECRET: services.settings.secret,
    EMEND_THREADS: '1',
    EMEND_LOG_LEVEL: 'error',
  },
  stdio: 'inherit',
});
const ended = once(worker, 'exit');
afterAll(() => {
  worker.kill();
  return ended;
});

/** Asks until the answer is the one awaited. */
const until = (ask, isAwaited) =>
  vi.waitUntil(() => ask().then((answer) => isAwaited(answer) && answer), { interval: 100, timeout: 90_000 });

const hasEnded = ({ state }) => state !== 'queued' && state !== 'running';
const finished = ({ id: runId }) => until(() => admin.call('getRun', { runId }), hasEnded);
const cleaned = (tableId) =>
  until(
    () => admin.call('getTable', { tableId }),
    (table) => !table.isCleaning,
  );
const upload = async (text, name = 'table.csv') => (await admin.call('uploadFile', { name }, text)).id;

async function importText(text, more = {}) {
  const body = { uploadId: await upload(text), name: 'Table', ...more };
  const { tableId } = await finished(await admin.call('importTable', {}, body));
  return cleaned(tableId);
}

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const rowsOf = (table) => Array.from({ length: table.rowCount }, (_, row) => rowAt(table, row));
const readBack = async (bytes, name) => rowsOf((await readTable(Readable.from([bytes]), { name })).table);

test('a table is cleaned through the API alone, from upload to export', async () => {
  const { dirty, clean } = generateSample({ rows: 150 });
  const truth = rowsOf(clean);
  const countWrong = (rows) =>
    rows.flatMap((cells, row) => cells.filter((value, at) => value !== truth[row][at])).length;
  const file = Buffer.from([...writeCsv(dirty)].join(''));
  const { id: tableId, columns } = await importText(file);
  expect(columns.map(({ name }) => name)).toEqual(dirty.header);

  for (let labelCount = 0; labelCount < 6; labelCount++) {
    const {
      rows: [row],
    } = await until(
      () => admin.call('claimRows', { tableId }),
      ({ rows }) => rows.length > 0,
    );
    const cells = columns.map(({ id }, at) => ({ column: id, value: truth[row][at] }));
    await admin.call('labelRow', { tableId, row }, { cells });
  }
  expect(await cleaned(tableId)).toMatchObject({ labelCount: 6 });

  const proposals = await admin.list('listProposals', { tableId, limit: 50 });
  const {
    items: patterns,
    version: basedOn,
    runId,
  } = await admin.call('listPatterns', { tableId, limit: 1000 });
  expect(patterns.reduce((sum, { cellCount }) => sum + cellCount, 0)).toBe(proposals.length);
  for (const { column, pattern } of patterns) {
    await admin.call('reviewPattern', { tableId }, { column, pattern, decision: 'accept', basedOn, runId });
  }

  const release = await admin.call('freezeRelease', { tableId }, { name: 'First' });
  const exported = await admin.call('exportTable', { tableId, releaseId: release.id });
  expect(sha256(exported)).toBe(release.contents.sha256);
  const rows = await readBack(exported, 'cleaned.csv');
  expect(countWrong(rows)).toBeLessThan(countWrong(rowsOf(dirty)) / 2);
  for (const { row, column, after } of proposals) {
    expect(rows[row][columns.findIndex(({ id }) => id === column)]).toBe(after);
  }
  expect(
    (await admin.list('listRows', { tableId })).map(({ cells }) => cells.map(({ value }) => value)),
  ).toEqual(rows);
  expect(await admin.call('exportTable', { tableId, version: 1 })).toEqual(file);
});

test('a column is told its style, and the tidyings that follow are accepted at once', async () => {
  const days = Array.from({ length: 16 }, (_, place) => 13 + place);
  const { id: tableId, columns } = await importText(
    `joined\n${days.map((day) => `${day}/03/2026\n`).join('')}`,
  );
  const place = { tableId, column: columns[0].id };
  expect(await admin.call('getColumn', place)).toMatchObject({
    type: 'date',
    style: '13/03/2026',
    settings: {},
  });
  expect(await admin.refusal('setColumnSettings', place, { style: 'soon' })).toBe(
    '400 invalid: “soon” is not a way to write the type “Date”.',
  );
  const settings = { type: 'date', style: '2024-12-31', mode: 'format-only' };
  await admin.call('setColumnSettings', place, settings);
  expect((await cleaned(tableId)).columns).toMatchObject([{ settings }]);

  const { runId, version: basedOn, columns: counts } = await admin.call('countSureTidyings', { tableId });
  expect(counts).toEqual([{ column: place.column, cellCount: days.length }]);
  expect(await admin.list('listPatterns', { tableId })).toMatchObject([
    { isTidying: true, sureCount: days.length },
  ]);
  await admin.call('acceptSureTidyings', { tableId }, { runId, basedOn });
  expect(await readBack(await admin.call('exportTable', { tableId }), 'table.csv')).toEqual(
    days.map((day) => [`2026-03-${day}`]),
  );
});

test('values are fixed in bulk: by clusters, by example, and within a view', async () => {
  const { id: tableId, columns } = await importText(
    'trees,weight\nRed Oak|Yew,12 kg\nyew|Red Oak,7 kg\nElm|red oak|Yew,9 kg\nElm,4 kg\n',
  );
  const [trees, weight] = columns.map(({ id }) => id);
  const valuesOf = async (at) =>
    (await admin.list('listRows', { tableId })).map(({ cells }) => cells[at].value);

  const lists = { column: trees, separator: '|' };
  const first = await admin.call('listClusters', { tableId, limit: 1 }, lists);
  const spellings = [
    { value: 'Red Oak', cellCount: 2 },
    { value: 'red oak', cellCount: 1 },
  ];
  expect(first.items).toEqual([{ spellings, moreCount: 0 }]);
  const merge = { kind: 'merge', separator: '|', merges: [{ from: ['red oak'], to: 'Red Oak' }] };
  await admin.call('applyFix', { tableId }, { column: trees, fix: merge });
  expect((await valuesOf(0))[2]).toBe('Elm|Red Oak|Yew');
  expect(await admin.call('listClusters', { tableId, cursor: first.nextCursor }, lists)).toMatchObject({
    items: [{ spellings: [{ value: 'Yew' }, { value: 'yew' }] }],
    nextCursor: null,
  });

  const examples = [{ before: '12 kg', after: '12' }];
  const { fixes } = await admin.call('learnFixes', { tableId }, { column: weight, examples });
  const view = { facets: [{ ...lists, kind: 'value', values: ['Red Oak'] }] };
  const request = { column: weight, fix: fixes[0].fix, view };
  const all = await admin.call('previewFix', { tableId, limit: 1000 }, request);
  expect(all.items.map(({ column, after }) => [column, after])).toEqual(
    ['12', '7', '9'].map((after) => [weight, after]),
  );
  const some = { ...request, except: [all.items[1].key] };
  expect(await admin.refusal('applyFix', { tableId }, { ...some, digest: all.digest })).toMatch(
    '409 conflict',
  );
  const { digest, cellCount } = await admin.call('previewFix', { tableId }, some);
  expect(cellCount).toBe(2);
  await admin.call('applyFix', { tableId }, { ...some, digest });
  expect(await valuesOf(1)).toEqual(['12', '7 kg', '9', '4 kg']);

  const broken = { kind: 'replace', find: '(', replacement: '', isPattern: true };
  expect(await admin.refusal('previewFix', { tableId }, { column: null, fix: broken })).toMatch(
    '400 invalid: The pattern cannot be read',
  );
});

test('a table is reshaped by steps, which can be undone', async () => {
  const { id: tableId } = await importText('name,trees\nAda Byron,Oak|Yew\nMary Anning,Elm\n');
  const valuesOf = async () =>
    (await admin.list('listRows', { tableId })).map(({ cells }) => cells.map(({ value }) => value).join());
  const step = {
    kind: 'split',
    column: 'name',
    by: { kind: 'separator', separator: ' ' },
    into: ['first', 'last'],
  };
  const { digest, ...preview } = await admin.call('previewStep', { tableId }, { step });
  expect(preview).toMatchObject({
    columns: [{ id: null, name: 'first' }, { name: 'last' }, { name: 'trees', isWritten: false }],
    rows: [{ row: 0, before: ['Ada Byron'], after: ['Ada', 'Byron', 'Oak|Yew'] }, { row: 1 }],
    isSample: false,
  });
  await admin.call('applyStep', { tableId }, { step, digest });
  const removal = { step: { kind: 'removeRows' }, view: { search: 'elm' } };
  expect(await admin.refusal('applyStep', { tableId }, { ...removal, digest })).toMatch('409 conflict');
  const { version } = await admin.call('applyStep', { tableId }, removal);
  expect(await valuesOf()).toEqual(['Ada,Byron,Oak|Yew']);
  await admin.call('undoChangeset', { tableId, version });
  expect(await valuesOf()).toEqual(['Ada,Byron,Oak|Yew', 'Mary,Anning,Elm']);
  expect(await admin.refusal('previewStep', { tableId }, { step })).toMatch(
    '400 invalid: There is no column “name”',
  );
});

test('duplicates are found, answered, linked and unlinked', async () => {
  const { dirty } = generateSample({ rows: 60 });
  const [header, ...lines] = [...writeCsv(dirty)].join('').trimEnd().split(/\r?\n/);
  const { id: tableId } = await importText([header, ...lines, ...lines.slice(0, 3)].join('\n'));
  const searched = () =>
    until(
      () => admin.call('getDuplicates', { tableId }),
      ({ search }) => hasEnded(search),
    );
  expect(await admin.call('getDuplicates', { tableId })).toMatchObject({
    search: null,
    foundAt: null,
    question: null,
  });
  await admin.call('findDuplicates', { tableId });
  const { foundAt: stale, question } = await searched();
  expect(question).toHaveLength(2);
  const matches = await admin.list('listMatches', { tableId, limit: 2 });
  expect(matches.map(({ rows }) => rows)).toEqual([
    [0, 60],
    [1, 61],
    [2, 62],
  ]);

  const answer = { rows: [0, 60], answer: 'same', seen: null };
  await admin.call('answerPair', { tableId }, answer);
  expect(await admin.refusal('answerPair', { tableId }, answer)).toMatch('409 conflict');
  const { foundAt } = await searched();
  expect(await admin.refusal('linkMatches', { tableId }, { foundAt: stale })).toMatch('409 conflict');
  await admin.call('linkMatches', { tableId }, { foundAt });
  await admin.call('unlinkRow', { tableId, row: 1 });
  expect(await admin.refusal('unlinkRow', { tableId, row: 1 })).toMatch('409 conflict');
  expect(await admin.list('listLinkedGroups', { tableId, limit: 1 })).toEqual([
    { rows: [0, 60] },
    { rows: [2, 62] },
  ]);
});

// One story, in which each step builds on the last.
test('several sheets become the tables of one dataset, all or none', async () => {
  const uploadId = await upload(
    await readFile('packages/formats/src/testing/samples/shop.xlsx'),
    'shop.xlsx',
  );
  const importing = (...sheets) => ['importTable', {}, { uploadId, name: 'Shop', sheets }];
  const [sales, staff] = [{ sheet: 'Sales' }, { sheet: 'Staff', name: 'People', headerLine: 2 }];
  expect(await admin.refusal(...importing(sales, sales))).toContain('a name of its own');
  const failed = await finished(await admin.call(...importing(sales, { sheet: 'Staff', headerLine: 3 })));
  expect(failed).toMatchObject({ state: 'failed', error: expect.stringMatching(/“Staff”.*no rows/) });

  await finished(await admin.call(...importing(sales, staff)));
  expect((await useCases.listDatasets(ada, {})).filter(({ name }) => name === 'Shop')).toMatchObject([
    {
      tables: [
        { name: 'Sales', rowCount: 3 },
        { name: 'People', rowCount: 1 },
      ],
    },
  ]);
  const imports = await services.db.import.findMany({ where: { uploadId } });
  expect(imports).toMatchObject([{ settings: { edition: 2 } }, { settings: { edition: 2 } }]);
});

describe('a team’s pipeline', () => {
  const TOWNS = ['Ashby', 'Brill', 'Corby'];
  const ROWS = Array.from({ length: 18 }, (_, row) => [`P${100 + row}`, `Z${row % 3}`, TOWNS[row % 3]]);
  [ROWS[3][2], ROWS[7][2]] = ['Ashbi', 'Bril'];
  const csvOf = (rows) => rows.map((cells) => `${cells.join(';')}\n`).join('');
  let tableId: string, datasetId: string, ruleId: string;
  let parcel: number, zip: number, town: number;
  let curator: Program, validator: Program;

  async function join(name, role) {
    const person = await addPerson(services, name);
    await useCases.setRoles(ada, { datasetId, holder: { userId: person.actor.id }, roles: { [role]: true } });
    const program = await Program.of(person, admin.succeeded);
    return Object.assign(program, { choice: { kind: 'person', id: (await program.call('getMe')).id } });
  }
  const startJob = (places) =>
    admin.call(
      'startJob',
      { datasetId },
      { name: 'Towns', cells: [{ tableId, columns: [town] }], ...places },
    );
  const jobDone = (jobId) =>
    until(
      () => admin.call('getJob', { jobId }),
      ({ state }) => state === 'done',
    );
  const tasksOf = (person, count = 1) =>
    until(
      () => person.list('listTasks'),
      ({ length }) => length >= count,
    );
  const cellAt = (row) => ({ tableId, row, column: town });
  const program = (id) => [{ kind: 'program', id }];

  test('imports a table, and is told of a file that cannot be read', async () => {
    const table = await importText(csvOf([['id', 'zip', 'town'], ...ROWS]), { settings: { separator: ';' } });
    ({ id: tableId, datasetId } = table);
    [parcel, zip, town] = table.columns.map(({ id }) => id);
    [curator, validator] = [await join('Cy', 'curator'), await join('Vi', 'validator')];
    const dataset = {
      id: datasetId,
      name: 'Table',
      tables: [{ id: tableId, name: 'Table', isReference: false, rowCount: 18 }],
    };
    expect(await curator.list('listDatasets')).toEqual([dataset]);
    expect(await curator.call('getDataset', { datasetId })).toEqual(dataset);

    const empty = await admin.call('importTable', {}, { uploadId: await upload('a,b\n'), name: 'Empty' });
    expect(await finished(empty)).toMatchObject({
      state: 'failed',
      tableId: null,
      error: expect.stringContaining('no rows'),
    });
  });

  test('writes rules', async () => {
    const definition = { kind: 'dependency', left: [zip], right: town };
    const added = await admin.call('addRule', { tableId }, { definition });
    ruleId = added.id;
    expect(added).toMatchObject({
      version: 1,
      name: 'zip → town',
      check: { checkedRowCount: 18, violatingRowCount: 12 },
    });
    expect(await admin.list('listRows', { tableId, ruleId })).toHaveLength(12);
    const change = { definition, name: 'Towns', basedOn: 1 };
    expect(await admin.call('changeRule', { ruleId }, change)).toMatchObject({ version: 2, name: 'Towns' });
    expect(await admin.refusal('changeRule', { ruleId }, change)).toMatch('409 conflict');
    expect(await admin.call('retireRule', { ruleId })).toMatchObject({ isRetired: true, check: null });
    const restored = await admin.call('restoreRule', { ruleId });
    expect(await curator.call('getRule', { ruleId })).toEqual(restored);

    const schema = { fields: [{ name: 'id', constraints: { required: true } }] };
    expect(await admin.call('importRules', { tableId }, schema)).toEqual({
      addedCount: 1,
      knownCount: 0,
      omitted: [],
    });
    const exported = await admin.call('exportRules', { tableId });
    expect(exported.schema.fields[0]).toMatchObject(schema.fields[0]);
    expect(await curator.list('listRules', { tableId, limit: 1 })).toMatchObject([
      restored,
      { definition: { kind: 'required' } },
    ]);
  });

  test('has a job’s repairs validated, and reads their provenance and scores', async () => {
    const agents = await admin.list('listAgents', { datasetId, limit: 5 });
    expect(agents).toContainEqual({
      ...validator.choice,
      name: 'Vi',
      does: expect.arrayContaining(['validate']),
    });
    const { id: jobId } = await startJob({
      detectors: program(`rule:${ruleId}`),
      repairers: program('dependencies'),
      validators: [validator.choice],
    });
    const tasks = await tasksOf(validator);
    expect(await admin.list('listJobTasks', { jobId, limit: 1 })).toEqual(tasks);
    expect(await admin.call('pauseJob', { jobId })).toMatchObject({ state: 'paused' });
    expect(await validator.list('listTasks')).toEqual([]);
    await admin.call('resumeJob', { jobId });

    const shown = [];
    for (const { id: taskId } of await tasksOf(validator)) {
      const { items, version: basedOn } = await validator.call('listTaskCells', { taskId });
      const isRepair = items[0].newValues.length > 0;
      if (isRepair) shown.push(...items);
      const verdict = {
        isOldWrong: isRepair,
        isNewRight: isRepair,
        inspected: items.map(({ row }) => row),
        basedOn,
      };
      await validator.call('judgeTask', { taskId }, verdict);
      expect(await validator.refusal('listTaskCells', { taskId })).toBe('409 conflict: This task has ended.');
    }
    expect(shown.sort((a, b) => a.row - b.row)).toEqual([
      { row: 3, column: town, oldValue: 'Ashbi', newValues: ['Ashby'] },
      { row: 7, column: town, oldValue: 'Bril', newValues: ['Brill'] },
    ]);
    const { taskCounts } = await jobDone(jobId);
    expect(taskCounts).toEqual({ open: 0, done: tasks.length, uncovered: 0 });
    expect(await admin.list('listJobs', { datasetId })).toMatchObject([
      { id: jobId, state: 'done', taskCounts },
    ]);

    expect(await admin.call('getCell', cellAt(3))).toMatchObject({
      value: 'Ashby',
      importedValue: 'Ashbi',
      status: 'repaired',
    });
    expect((await admin.call('getProvenance', cellAt(3))).provenance).toMatchObject({
      before: 'Ashbi',
      after: 'Ashby',
      factors: expect.arrayContaining([{ role: 'rule', name: 'Towns (version 2)' }]),
      verdicts: [{ author: { id: validator.choice.id, name: 'Vi' }, isRight: true, isInspected: true }],
    });
    expect(await admin.call('getProvenance', cellAt(2))).toEqual({ provenance: null });
    const decisions = await admin.list('listDecisions', { ...cellAt(3), limit: 1 });
    expect(decisions.map(({ kind }) => kind)).toEqual(['applied', 'proposed', 'flagged']);
    expect(await admin.list('listReliability', { datasetId, jobId })).toContainEqual(
      expect.objectContaining({
        name: 'Dependency repairer',
        repairScore: { judgedCount: 2, quality: expect.objectContaining({ share: 1 }) },
      }),
    );
    expect(await admin.call('rerunJob', { jobId })).toMatchObject({ runNumber: 2 });
    await jobDone(jobId);
  });

  test('has a report repaired and judged', async () => {
    await validator.call(
      'reportCell',
      { tableId },
      { row: 2, column: town, suggestion: 'Korby', note: 'Renamed' },
    );
    const report = { row: 2, value: 'Corby', suggestion: 'Korby', note: 'Renamed', author: { name: 'Vi' } };
    expect(await validator.list('listReports', { tableId })).toMatchObject([{ ...report, outcome: 'open' }]);
    expect((await curator.call('getCell', cellAt(2))).flags).toContainEqual(
      expect.objectContaining({ reason: 'Renamed' }),
    );
    await curator.call('setCell', cellAt(2), { value: 'Korby' });
    expect(await admin.list('listReports', { tableId })).toMatchObject([{ ...report, outcome: 'repaired' }]);
    await admin.call('judgeCell', { tableId }, { row: 2, column: town, isOldWrong: true, isNewRight: true });

    const verdicts = await admin.list('listVerdicts', { tableId, limit: 1 });
    expect(verdicts.at(-1)).toMatchObject({
      row: 2,
      oldValue: 'Corby',
      rightValue: 'Korby',
      author: { name: 'Ada' },
    });
    expect(await validator.list('listVerdicts', { tableId })).toEqual(verdicts.slice(0, -1));
    expect(await admin.list('listExpertise', { datasetId, limit: 1 })).toContainEqual({
      person: { id: curator.choice.id, name: 'Cy' },
      column: town,
      work: 'repair',
      score: { judgedCount: 1, quality: expect.objectContaining({ share: 1 }) },
    });
    expect(await admin.list('listValidatorScores', { datasetId })).toContainEqual(
      expect.objectContaining({ person: { id: ada.actor.id, name: 'Ada' }, verdictCount: 1 }),
    );
  });

  test('has a curator take an outside agent’s repair, or hand it back', async () => {
    const registration = { datasetId, name: 'Shouter', does: ['repair'], timeoutMinutes: 60 };
    const { key, programId } = await useCases.registerAgent(ada, registration);
    const agent = new Program(key, admin.succeeded);
    async function claimFor(id) {
      const where = [{ column: parcel, operator: 'is', value: id }];
      const job = await startJob({
        cells: [{ tableId, columns: [zip], where }],
        repairers: [...program(programId), curator.choice],
      });
      const { task } = await until(
        () => agent.call('claimAgentTask'),
        ({ task }) => task,
      );
      return { jobId: job.id, taskId: task.id };
    }
    const first = await claimFor('P105');
    const [{ row, column }] = await agent.list('listAgentTaskCells', { taskId: first.taskId });
    const proposals = [{ row, column, value: 'Z2!', confidence: 0.5, reason: 'Louder' }];
    await agent.call('answerAgentTask', { taskId: first.taskId }, { proposals });
    const [task] = await tasksOf(curator);
    await curator.call('reviewTask', { taskId: task.id }, { decision: 'accept' });
    expect((await curator.call('getRow', { tableId, row: 5 })).cells[1]).toEqual({
      column: zip,
      value: 'Z2!',
      status: 'repaired',
    });
    await jobDone(first.jobId);

    const { jobId, taskId } = await claimFor('P108');
    await agent.call('failAgentTask', { taskId }, { message: 'Hoarse' });
    await curator.call('handBackTask', { taskId: (await tasksOf(curator))[0].id }, { note: 'Not mine' });
    expect(await admin.call('getJob', { jobId })).toMatchObject({
      taskCounts: { uncovered: 1 },
      programs: [{ name: 'Shouter', state: 'failed', error: expect.stringContaining('Hoarse') }],
    });
    expect(await admin.call('cancelJob', { jobId })).toMatchObject({ state: 'cancelled' });
  });

  test('labels, takes work back, and starts and cancels runs', async () => {
    const cells = [
      { column: zip, value: null },
      { column: town, value: 'Ashby' },
    ];
    await curator.call('labelRow', { tableId, row: 9 }, { cells });
    expect(await curator.list('listLabels', { tableId })).toEqual([{ row: 9, cells }]);
    await curator.call('withdrawLabel', { tableId, row: 9 });
    expect(await curator.list('listLabels', { tableId })).toEqual([]);
    const claim = () =>
      until(
        () => curator.call('claimRows', { tableId }),
        ({ rows }) => rows.length > 0,
      );
    const [row] = (await claim()).rows;
    await curator.call('skipRow', { tableId, row });
    expect((await claim()).rows).not.toContain(row);

    const { version } = await curator.call('setCell', cellAt(11), { value: 'Oops' });
    const undo = await curator.call('undoChangeset', { tableId, version });
    const changesets = await admin.list('listChangesets', { tableId, limit: 4 });
    expect(changesets.map(({ version }) => version)).toEqual(
      changesets.map((_, at) => changesets.length - at),
    );
    expect(changesets).toContainEqual(expect.objectContaining({ ...undo, kind: 'undo' }));
    const author = { id: curator.choice.id, name: 'Cy' };
    expect(changesets).toContainEqual(expect.objectContaining({ version, author, isUndone: true }));
    expect(await admin.list('listDecisions', cellAt(11))).toContainEqual(
      expect.objectContaining({ version, author }),
    );
    const redo = await curator.call('redoChangeset', { tableId, version });
    expect(redo.summary).toBe(undo.summary.replace('Undid', 'Redid'));
    await curator.call('undoChangeset', { tableId, version });

    const run = await finished(await curator.call('startRun', { tableId }, { method: 'raha-baran' }));
    expect(run).toMatchObject({ kind: 'clean', state: 'succeeded', result: { method: 'raha-baran' } });
    expect(await curator.call('cancelRun', { runId: run.id })).toEqual(run);
    expect(await curator.list('listRuns', { tableId, limit: 3 })).toContainEqual(run);
  });

  test('reloads the table by its columns’ names, and keeps the repairs', async () => {
    const next = [
      ['town', 'ID', 'zip'],
      ...ROWS.slice(1).map(([id, zip, town]) => [town, id, zip]),
      ['Derby', 'P200', 'Z9'],
    ];
    const uploadId = await upload(csvOf(next));
    async function reload(body) {
      const { id: runId } = await admin.call(
        'reloadTable',
        { tableId },
        { uploadId, repeatsJobs: false, ...body },
      );
      return until(() => admin.call('getReload', { tableId, runId }), hasEnded);
    }
    const { comparison } = await reload({ isTrial: true });
    expect(comparison).toMatchObject({
      rows: { same: 17, changed: 0, added: 1, removed: 1 },
      decided: { fixesCarried: 4 },
    });
    expect(await admin.list('listLoads', { tableId })).toHaveLength(1);
    await reload({});
    expect(await admin.list('listLoads', { tableId, limit: 1 })).toMatchObject([
      { comparison },
      { version: 1, comparison: null },
    ]);
    expect(await admin.call('getCell', cellAt(3))).toMatchObject({ value: 'Ashby' });
    expect(await admin.refusal('getRow', { tableId, row: 0 })).toMatch('404 notFound');

    const renamed = await upload(csvOf([['id', 'zip', 'city'], ...ROWS]));
    expect(await admin.refusal('reloadTable', { tableId }, { uploadId: renamed })).toMatch(
      '400 invalid: The table has no column for “city”',
    );
    const trial = await reload({
      uploadId: renamed,
      mapping: [parcel, zip, town],
      key: [parcel],
      isTrial: true,
    });
    expect(trial.comparison.rows).toEqual({ same: 17, changed: 0, added: 1, removed: 1 });
    expect(comparison).toMatchObject({ key: [parcel], otherRecordCount: 0 });

    const moved = await upload(csvOf([next[0], ...next.slice(1).map(([, ...rest]) => ['Hull', ...rest])]));
    const { id: trialId, comparison: changes } = await reload({ uploadId: moved, isTrial: true });
    const conflicts = await admin.list('listConflicts', { tableId, trialId, limit: 3 });
    expect(conflicts).toHaveLength(changes.decided.lapsed);
    expect(conflicts).toContainEqual(
      expect.objectContaining({ row: 3, column: town, ours: 'Ashby', newSource: 'Hull', kept: null }),
    );
    await reload({ uploadId: moved, choices: { cells: [{ row: 3, column: town, keep: 'ours' }] } });
    await curator.call('settleConflicts', { tableId }, { all: 'source' });
    expect(await curator.list('listConflicts', { tableId })).toEqual(
      conflicts.map((one) => ({ ...one, kept: one.row === 3 ? 'ours' : 'source' })),
    );
  });

  test('applies a recipe, which cleans the rows that are appended', async () => {
    const fix = { kind: 'fix', columns: ['town'], fix: { kind: 'identical', from: 'Drby', to: 'Derby' } };
    const recipe = { format: 'emend-recipe', formatVersion: 1, steps: [{ title: '', step: fix }] };
    expect((await curator.call('previewRecipe', { tableId }, { recipe })).steps).toMatchObject([
      { changedCount: 0 },
    ]);
    expect(await curator.refusal('applyRecipe', { tableId }, {})).toMatch('400 invalid');
    await curator.call('applyRecipe', { tableId }, { recipe });
    const uploadId = await upload(
      csvOf([
        ['id', 'zip', 'town'],
        ['P300', 'Z9', 'Drby'],
      ]),
    );
    const { id: runId } = await admin.call(
      'reloadTable',
      { tableId },
      { uploadId, mode: 'append', repeatsJobs: false },
    );
    const { comparison } = await until(() => admin.call('getReload', { tableId, runId }), hasEnded);
    expect(comparison).toMatchObject({
      rows: { added: 1, removed: 0 },
      recipe: { fixedCount: 1 },
      drift: [],
    });
    const [{ version }] = await admin.list('listLoads', { tableId });
    expect(await validator.list('listLoadedFindings', { tableId })).not.toContainEqual(
      expect.objectContaining({ value: 'Drby' }),
    );

    const { id: stepId } = (await validator.list('listRecipeSteps', { tableId, limit: 1 })).at(-1);
    await curator.call('changeRecipeStep', { tableId, stepId }, { isOff: true, place: 0 });
    expect((await validator.call('exportRecipe', { tableId })).recipe.steps[0]).toMatchObject({
      isOff: true,
      step: fix,
    });
    await admin.call('undoChangeset', { tableId, version });
  });

  test('releases and exports it, and deletes the dataset', async () => {
    const release = await curator.call('freezeRelease', { tableId }, { name: 'May', note: 'For the audit' });
    const releaseId = release.id;
    expect(release.author).toEqual({ id: curator.choice.id, name: 'Cy' });
    expect(await validator.call('getRelease', { tableId, releaseId })).toEqual(release);
    const first = await curator.call('freezeRelease', { tableId }, { name: 'As it came', version: 1 });
    expect(await validator.list('listReleases', { tableId, limit: 1 })).toEqual([first, release]);
    for (const format of FORMAT_NAMES) {
      const file = await validator.call('exportTable', { tableId, releaseId: first.id, format });
      expect(await readBack(file, `table.${format}`)).toEqual(ROWS);
    }
    const changes = await validator.call('exportTable', { tableId, releaseId, content: 'changes' });
    expect(await readBack(changes, 'changes.csv')).toHaveLength(release.contents.changedCount);
    expect((await validator.call('exportAuditPack', { tableId, releaseId })).subarray(0, 2).toString()).toBe(
      'PK',
    );
    await admin.call('deleteDataset', { datasetId });
    expect(await admin.refusal('getTable', { tableId })).toMatch('404 notFound');
  });
});

test('a table is refreshed from a database, and its repairs are written back and reverted', async () => {
  const { connectionId, sql } = await openSource(ada);
  await sql(
    `CREATE TABLE shops (id int PRIMARY KEY, town text); INSERT INTO shops VALUES (1, 'a'), (2, 'b')`,
  );
  const started = await useCases.importFromConnection(ada, {
    name: 'Shops',
    connectionId,
    source: { table: 'shops' },
  });
  const { tableId } = await finished({ id: started.runId });
  await sql(`INSERT INTO shops VALUES (3, 'c')`);
  const { id: runId } = await admin.call('refreshTable', { tableId }, {});
  expect(await until(() => admin.call('getReload', { tableId, runId }), hasEnded)).toMatchObject({
    comparison: { rows: { added: 1 } },
  });

  const { datasetId, columns } = await admin.call('getTable', { tableId });
  for (const row of [0, 2])
    await admin.call('setCell', { tableId, row, column: columns[1].id }, { value: 'Z' });
  const { id: releaseId } = await admin.call('freezeRelease', { tableId }, { name: 'First' });
  const update = { releaseId, to: { kind: 'source' } };
  expect(await admin.refusal('sendRelease', { tableId }, update)).toMatch('403');
  await useCases.setGrant(ada, { connectionId, datasetId, access: 'write' });
  expect(await admin.list('listDestinations', { tableId, releaseId })).toMatchObject([{ id: connectionId }]);
  async function ended(name, params, body?) {
    const at = { tableId, writeBackId: (await admin.call(name, params, body)).id };
    return { at, ...(await until(() => admin.call('getWriteBack', at), hasEnded)) };
  }
  const towns = async () => (await sql('SELECT town FROM shops ORDER BY id')).join('');

  await sql(`UPDATE shops SET town = NULL WHERE id = 3; ALTER TABLE shops RENAME TO moved`);
  const failed = await ended('sendRelease', { tableId }, update);
  expect(failed.error).toContain('no table shops');
  await sql('ALTER TABLE moved RENAME TO shops');
  const check = await ended('retryWriteBack', failed.at);
  expect(check.summary).toMatchObject({ writtenCount: 1, conflictCount: 1 });
  expect(await admin.list('listWriteBackCells', { ...check.at, limit: 1 })).toMatchObject([
    { key: ['1'], was: 'a', now: 'Z', status: 'written' },
    { key: ['3'], status: 'conflict', found: null },
  ]);
  expect(`${await admin.call('exportWriteBack', check.at)}`).toContain('UPDATE "shops"');
  const applied = await ended('applyWriteBack', check.at);
  expect(await towns()).toBe('Zb');
  await ended('revertWriteBack', applied.at);
  expect(await towns()).toBe('ab');
  expect((await admin.list('listWriteBacks', { tableId, limit: 1 })).map(({ action }) => action)).toEqual([
    'revert',
    'update',
    'check',
  ]);
});

test('every operation of the document has had a real answer held against it', () => {
  expect(OPERATIONS.map(({ operationId }) => operationId).filter((id) => !admin.succeeded.has(id))).toEqual(
    [],
  );
});
