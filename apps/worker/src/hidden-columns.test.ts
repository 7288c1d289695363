import { Refusal, useCases } from '@emend/core';
import { ALL_ROLES } from '@emend/core/permissions';
import {
  ANYONE,
  cellsOf,
  importForTeam,
  missingUseCases,
  named,
  setUpFile,
  startTestJob,
  tasksOf,
  tryUseCase,
  USE_CASES,
  writeRule,
} from '@emend/core/testing';
import { rowAt } from '@emend/table';
import { describe, expect, test, vi } from 'vitest';
import { AGENTS } from './agents/registry';
import { CLEAN, DIRTY, HEADER, LABELLED_ROWS } from './testing/parcels';
import { workUntilIdle } from './testing/work-until-idle';

const { services, ada } = await setUpFile();
const MARKER = 'zq';
const [DEPOT, TOWN, WEIGHT] = [0, 1, 2];
const ROLES = ALL_ROLES.filter((role) => role !== 'admin');

/** Every depot holds the marker, and some are misspelt. */
const marked = (rows, isDirty) =>
  rows.map(([depot, ...rest], row) => [`${MARKER}${depot}${isDirty && row % 9 === 2 ? 'x' : ''}`, ...rest]);

const textOf = (result) => JSON.stringify(result instanceof Refusal ? result.message : (result ?? null));

/** Makes a real program as indiscreet as any could be: all its words quote the whole row that it was shown. */
function makeTalkative(id, work) {
  const real = AGENTS[id];
  const talk = (view) => (finding) => {
    const quote =
      `${rowAt(view.imported, finding.row)} ${rowAt(view.current, finding.row)} ${JSON.stringify(view.labels)}`.slice(
        0,
        300,
      );
    const factors = [...finding.factors, { role: 'rule', key: quote, name: quote }];
    return { ...finding, reason: quote, pattern: quote, factors };
  };
  vi.spyOn(AGENTS, id).mockImplementation((workshop) => ({
    [work]: async (view, watch) =>
      (await real(workshop)[work](view, watch)).map(({ flags, proposals }) => ({
        flags: flags.map(talk(view)),
        proposals: proposals.map(talk(view)),
      })),
  }));
}
makeTalkative('raha', 'detect');
makeTalkative('baran', 'repair');

test('every use-case is tried', () => {
  expect(missingUseCases()).toEqual([]);
});

describe.each([
  ['roles', () => ({ hiddenFrom: ROLES })],
  ['one person', (id) => ({ hiddenFromPeople: [id] })],
])('a column that is hidden from %s', async (_, hiding) => {
  const table = await importForTeam(ada, [HEADER, ...marked(DIRTY, true)], {
    notes: [`Line 9 holds ${MARKER}`],
    setAside: [{ line: 9, beforeRow: 7, fields: [MARKER] }],
  });
  const hal = await table.join('Hal', ...ROLES);

  const [depots, weights] = [table.columnIds[DEPOT], table.columnIds[WEIGHT]];
  const ruleId = await writeRule(
    table,
    { kind: 'dependency', left: [depots], right: weights },
    `As in ${MARKER}`,
  );
  await useCases.disputeRule(hal.person, {
    ruleId,
    number: 1,
    note: MARKER,
    cells: [{ columnId: depots, row: 0 }],
  });

  async function startJobOn(operator) {
    const cells = [
      cellsOf(table, undefined, [{ column: table.columnIds[DEPOT], operator, value: `${MARKER}D2` }]),
    ];
    await useCases.declareKnowledge(table.person, {
      holder: { userId: hal.person.actor.id },
      selection: cells[0],
    });
    const jobId = await startTestJob(table, {
      cells,
      detectors: named('raha', 'joint', `rule:${ruleId}`),
      repairers: named('baran'),
      validators: ANYONE,
    });
    await workUntilIdle(services);
    return jobId;
  }

  async function workOnDepots(by, row) {
    const note = `It should be ${MARKER}`;
    await by.label(
      row,
      marked(CLEAN)[row].map((value) => ({ kind: 'corrected', value })),
    );
    await by.report(row + 1, DEPOT, { note, suggestion: MARKER });
    await by.set(row + 2, DEPOT, `${MARKER}D9`, { note });
    await useCases.addComment(by.person, {
      ...table,
      on: { columnId: table.columnIds[DEPOT], row },
      text: note,
    });
  }

  // Row 8 is in the job that ran while Hal could see the depots, and row 16 in the one after.
  const [EARLY, LATE] = [8, 16];
  const quoting = { after: CLEAN[24][WEIGHT], pattern: `As in ${MARKER}`, reason: `As in ${MARKER}` };
  const oldRunId = await table.propose([
    [{ row: 11, ...quoting, after: MARKER }],
    [],
    [24, 28].map((row) => ({ row, ...quoting })),
  ]);
  const review = await hal.decide('accept', oldRunId, WEIGHT, { pattern: quoting.pattern, only: [24] });
  for (const row of LABELLED_ROWS)
    await table.label(
      row,
      marked(CLEAN)[row].map((value) => ({ kind: 'corrected', value })),
    );
  await workOnDepots(hal, 29);
  const earlyJobId = await startJobOn('is');
  const seenBefore = textOf((await hal.cell(EARLY, WEIGHT)).history);
  await table.setColumn(DEPOT, hiding(hal.person.actor.id));
  await workOnDepots(table, 5);
  const lateJobId = await startJobOn('isNot');
  const { runId } = await useCases.getTable(ada, table);

  test('programs quote the column where they may, and only there', async () => {
    expect(seenBefore).toContain(MARKER);
    expect(textOf((await table.cell(EARLY, WEIGHT)).history)).toContain(MARKER);
    const { openProposals } = await hal.cell(LATE, WEIGHT);
    expect(openProposals[0].reason).toContain(DIRTY[LATE][TOWN]);
  });

  test('no cell, task, earlier run or undo shows a hidden value', async () => {
    const results = [];
    for (const row of DIRTY.keys()) results.push(await hal.cell(row, WEIGHT));
    const tasks = await tasksOf(hal);
    expect(tasks.map(({ row }) => row)).toEqual(expect.arrayContaining([EARLY, LATE]));
    for (const { id: taskId } of tasks) results.push(await useCases.getTask(hal.person, { taskId }));
    const old = { ...table, runId: oldRunId, columnId: table.columnIds[WEIGHT], row: 28 };
    results.push(await useCases.getCell(hal.person, old));
    results.push(
      await useCases.listProposals(hal.person, { ...old, pattern: quoting.pattern, order: 'typical' }),
    );
    results.push(await hal.undo(review.version));
    expect(textOf(results)).not.toContain(MARKER);
  });

  test.each(Object.keys(USE_CASES))('%s shows no hidden value', async (useCase) => {
    const scenes = [
      { column: WEIGHT, row: EARLY, runId: oldRunId, jobId: earlyJobId },
      { column: WEIGHT, row: LATE, runId, jobId: lateJobId },
      { column: DEPOT, row: 11, runId: oldRunId, jobId: lateJobId },
    ];
    for (const scene of scenes) {
      expect(textOf(await tryUseCase(useCase, { ...scene, table, person: hal.person }))).not.toContain(
        MARKER,
      );
    }
  });
});
