import { setUpFile } from '@emend/core/testing';
import { BUILT_IN_PROGRAMS } from '@emend/core/worker';
import { inlineScheduler } from '@emend/engine';
import { ruleSchema } from '@emend/rules';
import { labelFor, tableFromRows, valueAt } from '@emend/table';
import { describe, expect, test } from 'vitest';
import { keptDesks } from '../desk';
import { exampleAgent } from '../testing/example-agent';
import { CLEAN, DIRTY, HEADER, LABELLED_ROWS } from '../testing/parcels';
import { AGENTS } from './registry';

/** For an agent that needs more than this view before it finds anything: by its id, what to add. */
const EXTRAS = { duplicates: { pairs: [{ rows: [2, 23], verdict: 'same' }] } };

const EXAMPLE = 'The example outside agent';
const example = await exampleAgent((await setUpFile()).ada);
/** Stray spaces are all that it knows. */
const SPACED = DIRTY.map((cells, row) =>
  cells.map((value, column) => (value === CLEAN[row][column] ? value : `${value} `)),
);

function viewOf(id, changes = {}, rows = id === EXAMPLE ? SPACED : DIRTY) {
  const table = tableFromRows(HEADER, rows);
  return {
    cacheKey: 'table',
    seed: 1,
    current: table,
    imported: table,
    areFlagged: false,
    labels: LABELLED_ROWS.map((row) => ({
      row,
      cells: DIRTY[row].map((value, column) => labelFor(value, CLEAN[row][column])),
    })),
    cells: HEADER.map(() => [...rows.keys()].filter((row) => !LABELLED_ROWS.includes(row))),
    vouched: HEADER.map(() => LABELLED_ROWS),
    ...EXTRAS[id],
    ...changes,
  };
}

/** A depot determines its town, and a register, whose columns are 10 and 11, lists both. */
const headOf = (ids) => ({
  columns: ids.map((id) => ({ id, title: `Column ${id}`, hiddenFrom: [] })),
  load: { columnIds: ids },
});
const tables = [headOf([...HEADER.keys()]), headOf([10, 11])];
const rulebook = {
  table: tables[0],
  tables,
  outside: new Map(
    tableFromRows(HEADER, CLEAN).columns.map((column, at) => [10 + at, { ...column, title: HEADER[at] }]),
  ),
  rules: [
    { kind: 'dependency', left: [0], right: 1 },
    { kind: 'lookup', keys: [{ column: 0, reference: 10 }], agree: [{ column: 1, reference: 11 }] },
  ].map((rule) => ({
    rule: ruleSchema.parse(rule),
    factors: [{ role: 'rule', key: rule.kind, name: rule.kind }],
  })),
};

const open = (id) =>
  id === EXAMPLE
    ? example
    : AGENTS[id]({ openDesk: keptDesks(inlineScheduler), scheduler: inlineScheduler, rulebook });
const abilities = Object.keys(AGENTS).flatMap((id) => Object.keys(open(id)).map((work) => [id, work]));

test('each program that a job can name has an agent that does just what is promised', () => {
  const promised = BUILT_IN_PROGRAMS.flatMap(({ id, does }) => does.map((work) => [id, work]));
  expect(abilities.toSorted()).toEqual(promised.toSorted());
});

describe.each([...abilities, [EXAMPLE, 'detect'], [EXAMPLE, 'repair']])('%s, asked to %s,', (id, work) => {
  const agent = open(id);

  async function findings(view, asked = agent) {
    const answer = await asked[work](view);
    expect(answer).toHaveLength(HEADER.length);
    return answer.flatMap(({ flags, proposals }, column) =>
      (work === 'detect' ? flags : proposals).map((finding) => ({ ...finding, column })),
    );
  }

  test('finds something, once for a cell, with a reason, a confidence and its factors', async () => {
    const view = viewOf(id);
    const found = await findings(view);
    expect(found.filter(({ row, column }) => DIRTY[row][column] !== CLEAN[row][column])).not.toEqual([]);
    expect(new Set(found.map(({ row, column }) => `${column}/${row}`)).size).toBe(found.length);
    for (const { row, column, reason, confidence, factors, after, pattern } of found) {
      expect(view.cells[column]).toContain(row);
      expect(confidence).toSatisfy((share) => share >= 0 && share <= 1);
      expect(factors).not.toEqual([]);
      const words = [reason, ...factors.flatMap(({ key, name }) => [key, name])];
      for (const text of work === 'repair' ? [...words, pattern] : words) expect(text).toMatch(/\S/);
      if (work === 'repair')
        expect(after).toSatisfy(
          (value) => typeof value === 'string' && value !== valueAt(view.current.columns[column], row),
        );
    }
  });

  test('answers the same when opened afresh, and leaves its view as it was', async () => {
    const view = viewOf(id);
    expect(await findings(view, open(id))).toEqual(await findings(viewOf(id)));
    expect(view).toEqual(viewOf(id));
  });

  test('keeps to the cells that it is asked about', async () => {
    const [{ row, column }] = await findings(viewOf(id));
    const cells = HEADER.map((_, position) => (position === column ? [row] : []));
    expect(await findings(viewOf(id, { cells, areFlagged: work === 'repair' }))).toMatchObject([
      { row, column },
    ]);
    expect(await findings(viewOf(id, { cells: HEADER.map(() => []) }))).toEqual([]);
  });

  test('says nothing of errors that have since been repaired', async () => {
    const found = await findings(viewOf(id, { current: tableFromRows(HEADER, CLEAN) }));
    expect(found.filter(({ row, column }) => DIRTY[row][column] !== CLEAN[row][column])).toEqual([]);
  });

  test('copes with one blank row and no labels', async () => {
    const changes = {
      cacheKey: 'blank',
      labels: [],
      pairs: [],
      cells: HEADER.map(() => [0]),
      vouched: HEADER.map(() => []),
    };
    const found = await findings(viewOf(id, changes, [HEADER.map(() => '')]));
    expect(found.filter(({ row }) => row !== 0)).toEqual([]);
  });
});
