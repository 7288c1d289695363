import { deserialize, serialize } from 'node:v8';
import { tableFromRows, valueAt } from '@emend/table';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { newMemory } from './memory';
import { methods } from './methods';
import { SEEDED, smallRows } from './testing/columns';
import {
  DEPOTS,
  deliveries,
  OPTIONS,
  runThrough,
  scoreOf,
  spelledOut,
  withTruth,
} from './testing/deliveries';
import { createPool } from './threads/pool';
import { inlineScheduler } from './threads/scheduler';

const pools = [createPool({ threads: 1 }), createPool({ threads: 3 })];
afterAll(() => Promise.all(pools.map((pool) => pool.close())));

const sample = deliveries();
const firstLabels = Array.from({ length: 30 }, (_, row) => sample.label(row));

function expectWellFormed(table, labels, findings) {
  expect(findings).toHaveLength(table.columns.length);
  findings.forEach(({ flags, proposals }, column) => {
    for (const list of [flags, proposals]) {
      const rows = list.map(({ row }) => row);
      expect(rows).toEqual([...new Set(rows)].sort((a, b) => a - b));
      for (const { confidence, reason, factors } of list) {
        expect(confidence).toBeGreaterThan(0);
        expect(confidence).toBeLessThanOrEqual(1);
        expect(reason).toMatch(/^(?!.*(undefined|NaN))./);
        expect(factors.length).toBeGreaterThan(0);
      }
    }
    for (const { row, after, pattern } of proposals) {
      expect(after).not.toBe(valueAt(table.columns[column], row));
      expect(pattern).not.toBe('');
      expect(flags.map((flag) => flag.row)).toContain(row);
    }
    const patternsOf = (isTidying) =>
      proposals.filter((each) => !!each.isTidying === isTidying).map(({ pattern }) => pattern);
    expect(patternsOf(true).filter((pattern) => patternsOf(false).includes(pattern))).toEqual([]);
    for (const { row, cells } of labels) {
      const [cell, before] = [cells[column], valueAt(table.columns[column], row)];
      const [flag, proposal] = [flags, proposals].map((list) => list.find((each) => each.row === row));
      if (cell.kind === 'rejected') expect(proposal?.after).not.toBe(cell.value);
      else if (cell.kind === 'right' || cell.value === before) expect(flag).toBeUndefined();
      else if (cell.kind === 'wrong') expect(flag.confidence).toBe(1);
      else if (cell.kind === 'corrected')
        expect(proposal).toMatchObject({ after: cell.value, confidence: 1 });
    }
  });
}

describe.each(Object.entries(methods))('%s', (_, method) => {
  const open = (table = sample.dirty, overrides = {}) => method.open(table, { ...OPTIONS, ...overrides });

  it('finds and repairs most errors', async () => {
    const { labels, findings } = await runThrough(method, sample, { budget: 20 });
    expectWellFormed(sample.dirty, labels, findings);
    const { detection, repair } = scoreOf(sample, findings);
    expect(detection.f1).toBeGreaterThan(0.9);
    expect(repair.f1).toBeGreaterThan(0.9);
  });

  it('flags exactly the known errors, and repairs them', async () => {
    const { findings } = await runThrough(method, sample, { knownErrors: sample.knownErrors });
    expect(findings.map(({ flags }) => flags.map(({ row }) => row))).toEqual(sample.knownErrors);
    expect(scoreOf(sample, findings).repair.f1).toBeGreaterThan(0.9);
  });

  it.each([
    ['no rows', ['A', 'B'], []],
    ['no columns', [], []],
    ['one row', ['A', 'B'], [['x', 'y']]],
    ['one column', ['A'], [['x'], ['y'], ['x']]],
    [
      'only blanks',
      ['', ''],
      [
        ['', ''],
        ['', ''],
        ['', ''],
      ],
    ],
  ])('leaves alone a correct table with %s', async (_, header, rows) => {
    const table = withTruth(header, rows, rows);
    for (const knownErrors of [undefined, table.knownErrors]) {
      const { labels, findings } = await runThrough(method, table, { knownErrors });
      expect(labels.map(({ row }) => row).sort()).toEqual([...rows.keys()]);
      expect(findings).toMatchObject(header.map(() => ({ flags: [], proposals: [] })));
    }
  });

  it('learns no more from unsure labels than from none', async () => {
    const unsure = firstLabels.map(({ row, cells }) => ({
      row,
      cells: cells.map(() => ({ kind: 'unsure' })),
    }));
    expect(await open().clean(unsure)).toEqual(await open().clean([]));
  });

  it('honours any labels on any table', async () => {
    const cell = fc.oneof(
      fc.record({ kind: fc.constantFrom('right', 'wrong', 'unsure') }),
      fc.record({
        kind: fc.constantFrom('corrected', 'rejected'),
        value: fc.constantFrom('', 'a', 'new', '😀'),
      }),
    );
    const answers = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }));
    const property = fc.asyncProperty(
      smallRows,
      answers,
      fc.boolean(),
      async (rows, cells, fallibleLabels) => {
        const table = tableFromRows(['A', 'B', 'C'], rows);
        const labels = cells.slice(0, rows.length).map((each, row) => ({ row, cells: each }));
        const cleaner = open(table, { budget: 4, fallibleLabels });
        expectWellFormed(table, labels, spelledOut(await cleaner.clean(labels)));
        const exclude = [rows.length - 1];
        const free = [...rows.keys()].slice(labels.length, -1);
        const next = await cleaner.nextRows(labels, { count: 5, exclude });
        expect(new Set(next).size).toBe(Math.min(5, free.length));
        expect(free).toEqual(expect.arrayContaining(next));
      },
    );
    await fc.assert(property, SEEDED);
  });

  describe('in a column with a mode', () => {
    const [TOWN, WEIGHT] = [2, 3];
    const cleanIn = (mode) =>
      open(sample.dirty, { columns: [undefined, {}, { mode }, { mode }] })
        .clean(firstLabels)
        .then(spelledOut);
    const isLabelled = ({ row }) => row < firstLabels.length;
    const only = ({ flags, proposals }, keep) => ({
      flags: flags.filter(keep),
      proposals: proposals.filter(keep),
    });

    it('leaves alone all but the labelled cells, and counts the errors that this leaves', async () => {
      const [free, kept] = [await cleanIn(undefined), await cleanIn('leave-alone')];
      expectWellFormed(sample.dirty, firstLabels, kept);
      expect(kept[WEIGHT]).toMatchObject(only(free[WEIGHT], isLabelled));
      expect(kept[WEIGHT].proposals.length).toBeLessThan(free[WEIGHT].proposals.length);
      expect(kept.at(-1)).toEqual(free.at(-1));
      const left = sample.knownErrors[WEIGHT].filter((row) => !isLabelled({ row })).length;
      expect(kept[WEIGHT].errorsLeft).toEqual(
        free[WEIGHT].errorsLeft === undefined ? undefined : expect.closeTo(left, -1),
      );
    });

    it('never fills blanks, and repairs the rest', async () => {
      const [free, kept] = [await cleanIn(undefined), await cleanIn('never-fill')];
      const mayChange = ({ row }) => isLabelled({ row }) || valueAt(sample.dirty.columns[TOWN], row) !== '';
      expect(free[TOWN].proposals.every(mayChange)).toBe(false);
      expect(kept[TOWN]).toMatchObject(only(free[TOWN], mayChange));
      expect(kept[WEIGHT]).toEqual(free[WEIGHT]);
    });

    it('still tidies where it may only format', async () => {
      const right = Array.from({ length: 120 }, (_, row) => DEPOTS[row % 6]);
      const seen = right.map(([code, town], row) => [code, row % 7 ? town : `${town} `]);
      seen[100][1] = 'York';
      const { dirty, label } = withTruth(['Postcode', 'Town'], seen, right);
      const labels = firstLabels.map(({ row }) => label(row));
      const [, { proposals }] = await open(dirty, { columns: [{}, { mode: 'format-only' }] })
        .clean(labels)
        .then(spelledOut);
      expect(proposals.map(({ row }) => row)).toEqual([...seen.keys()].filter((row) => row % 7 === 0));
    });

    it('changes no meaning where it may only format', async () => {
      const [free, kept] = [await cleanIn(undefined), await cleanIn('format-only')];
      expect(free[TOWN].proposals.every(isLabelled)).toBe(false);
      expect(kept[TOWN]).toMatchObject(only(free[TOWN], isLabelled));
    });
  });

  it('refuses labels and known errors that do not fit the table', async () => {
    await expect(open().clean([{ ...firstLabels[0], row: 300 }])).rejects.toThrow(
      'row 300, but the table has 300 rows',
    );
    await expect(open().nextRows([{ row: 0, cells: [] }], { count: 1 })).rejects.toThrow('0 cells');
    await expect(open(sample.dirty, { knownErrors: [[-1]] }).clean([])).rejects.toThrow('row -1');
  });

  it('changes nothing that it is given', async () => {
    const given = { table: deliveries().dirty, labels: structuredClone(firstLabels) };
    const cleaner = open(given.table);
    await cleaner.nextRows(given.labels, { count: 3 });
    await cleaner.clean(given.labels);
    expect(given).toEqual({ table: deliveries().dirty, labels: firstLabels });
  });

  it('gives the same result on any number of threads, and another for another seed', async () => {
    const inline = await runThrough(method, sample);
    for (const scheduler of pools) expect(await runThrough(method, sample, { scheduler })).toEqual(inline);
    expect((await runThrough(method, sample, { seed: 2 })).labels).not.toEqual(inline.labels);
  });

  describe('in jobs', () => {
    const blank = tableFromRows(
      [''],
      Array.from({ length: sample.dirty.rowCount }, () => ['']),
    ).columns[0];
    const withOnly = (reads) => ({
      ...sample.dirty,
      columns: sample.dirty.columns.map((column, index) => (reads.includes(index) ? column : blank)),
    });
    const posted = (value) => deserialize(serialize(value));

    it('cleans a column from its brief and the columns that it reads, in another cleaner', async () => {
      const { jobs, gather } = await open().plan(firstLabels);
      const results = await Promise.all(
        jobs.map((job) => open(withOnly(job.reads)).cleanColumn(posted(job))),
      );
      const amendments = gather(results.map(({ notes }) => posted(notes)));
      expect(results.map(({ findings }, column) => amendments[column]?.(findings) ?? findings)).toEqual(
        await open().clean(firstLabels),
      );
    });

    it('makes the same plan from what other cleaners have studied', async () => {
      const stored = new Map();
      const memory = () => ({
        ...newMemory(),
        async share(key, work) {
          if (!stored.has(key)) stored.set(key, serialize(await work()));
          return deserialize(stored.get(key));
        },
      });
      for (let round = 0; ; round++) {
        const studies = await open(round === 0 ? withOnly([]) : sample.dirty, { memory: memory() }).studies(
          round,
        );
        if (studies.length === 0) break;
        for (const job of studies) await open(withOnly(job.reads), { memory: memory() }).study(posted(job));
      }
      const studied = [...stored.keys()];
      const { jobs } = await open(sample.dirty, { memory: memory() }).plan(firstLabels);
      expect(jobs).toEqual((await open().plan(firstLabels)).jobs);
      expect([...stored.keys()]).toEqual(studied);
    });
  });

  it('keeps apart more tables than a thread remembers', async () => {
    const tables = [40, 50, 60, 70].map((rows) => deliveries(rows).dirty);
    const cleanAll = (scheduler) =>
      Promise.all(tables.map((table) => open(table, { scheduler }).clean(firstLabels)));
    expect(await cleanAll(pools[0])).toEqual(await cleanAll(inlineScheduler));
  });

  it('answers overlapping calls as it would each alone', async () => {
    const calls = [
      (cleaner) => cleaner.clean(firstLabels),
      (cleaner) => cleaner.nextRows(firstLabels, { count: 3 }),
      (cleaner) => cleaner.clean(firstLabels.slice(0, 12)),
    ];
    const cleaner = open();
    expect(await Promise.all(calls.map((call) => call(cleaner)))).toEqual(
      await Promise.all(calls.map((call) => call(open()))),
    );
  });

  it('reports progress that rises to 1', async () => {
    for (const labels of [[], firstLabels]) {
      for (const call of [
        (watch) => open().clean(labels, watch),
        (watch) => open().nextRows(labels, { count: 1 }, watch),
      ]) {
        const fractions = [];
        await call({ onProgress: ({ fraction }) => fractions.push(fraction) });
        expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
        expect(fractions.at(-1)).toBe(1);
      }
    }
  });

  it.each([0, 0.05, 0.3, 0.65, 0.8])('stops when aborted at %f, and spoils no other call', async (at) => {
    const [cleaner, controller] = [open(), new AbortController()];
    const onProgress = ({ fraction }) => fraction >= at && controller.abort(new Error('Cancelled'));
    const aborted = cleaner.clean(firstLabels, { signal: controller.signal, onProgress });
    const alongside = cleaner.clean(firstLabels);
    await expect(aborted).rejects.toThrow('Cancelled');
    const expected = await open().clean(firstLabels);
    expect([await alongside, await cleaner.clean(firstLabels)]).toEqual([expected, expected]);
  });

  it.each([0, 0.4, 1])('recovers when the task %f of the way through fails', async (share) => {
    const tasks = [];
    const note = (...task) => tasks.push(task) && inlineScheduler.run(...task);
    await open(sample.dirty, { scheduler: { threads: 2, run: note } }).clean(firstLabels);
    const failing = Math.max(1, Math.round(share * tasks.length));
    let started = 0;
    const run = (...task) =>
      ++started === failing ? Promise.reject(new Error('Thread lost')) : inlineScheduler.run(...task);
    const cleaner = open(sample.dirty, { scheduler: { threads: 2, run } });
    await expect(cleaner.clean(firstLabels)).rejects.toThrow('Thread lost');
    expect(await cleaner.clean(firstLabels)).toEqual(await open().clean(firstLabels));
  });
});
