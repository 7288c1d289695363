import { type CellLabel, labelFor, valueAt } from '@emend/table';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readColumnViews } from '../cleaning/findings/column-view';
import { readLabels } from '../cleaning/labelling/read-labels';
import { Cache } from '../platform/services/cache';
import { readHead } from '../platform/table/head';
import { importRows, setUpFile } from '../testing';

const { ada } = await setUpFile();

const ROWS = [
  ['a', 'b'],
  ['a', '\0'],
  ['', 'b'],
];
const PROPOSED = 'p';

interface Entry {
  labelledRow?: number;
  undoes?: number;
  replaces?: number;
  cells: { row: number; column: number; did: string; value: string; review?: string }[];
}

/** The slow, obvious ledger: entry `n` is version `n`, and every question replays all of it. */
class Model {
  entries: Entry[] = [{ cells: [] }, { cells: [] }];

  get version() {
    return this.entries.length - 1;
  }

  live(at = this.version) {
    const past = this.entries.slice(0, at + 1).map((entry, version) => ({ ...entry, version }));
    const stands = (version) => !past.some((undo) => undo.undoes === version && stands(undo.version));
    return past.filter(({ version, undoes }) => version > 1 && !undoes && stands(version));
  }

  /** The undos of changes that are undone now. */
  undos() {
    const all = this.entries.map((entry, version) => ({ ...entry, version }));
    return all.filter(
      ({ undoes, version }) => undoes && !all[undoes].undoes && !all.some((e) => e.undoes === version),
    );
  }

  undo(version: number) {
    this.entries.push({ undoes: version, cells: [] });
  }

  cell(row: number, column: number, at = this.version) {
    const imported = ROWS[row][column];
    const said = this.live(at).flatMap(({ cells }) =>
      cells.filter((c) => c.row === row && c.column === column),
    );
    const lastWrite = said.findLastIndex(({ did }) => did === 'write');
    const value = said[lastWrite]?.value ?? imported;
    const verdict = said
      .slice(Math.max(0, lastWrite))
      .findLast((c) => c.did !== 'reject' && c.value === value);
    const label = !verdict
      ? { kind: 'unsure' }
      : verdict.did === 'report'
        ? { kind: 'wrong' }
        : labelFor(imported, value);
    const isVouchedFor = verdict && verdict.did !== 'report';
    const isOpen = value === imported && !isVouchedFor && !said.some(({ did }) => did === 'reject');
    const newest = said.findLast(({ review }) => review || label.kind !== 'unsure');
    return {
      value,
      label,
      isOpen,
      incidental: newest?.review ? { kind: newest.review, value: newest.value } : label,
    };
  }

  claim(row: number, column: number, value?: string) {
    const now = this.cell(row, column).value;
    const did = value === undefined ? 'report' : value === now ? 'confirm' : 'write';
    return { row, column, did, value: value ?? now };
  }

  at(version: number) {
    const grid = ROWS.map((cells, row) => cells.map((_, column) => this.cell(row, column, version)));
    const labelled = this.live(version).flatMap(({ labelledRow }) => labelledRow ?? []);
    return {
      values: grid.map((cells) => cells.map(({ value }) => value)),
      open: grid.map((cells) => cells.map(({ isOpen }) => isOpen)),
      labels: [
        ...labelled.map((row) => ({ row, cells: grid[row].map(({ label }) => label) })),
        ...grid
          .map((cells, row) => ({
            row,
            cells: cells.map(({ incidental }) => incidental),
            isIncidental: true,
          }))
          .filter(({ row, cells }) => !labelled.includes(row) && cells.some(({ kind }) => kind !== 'unsure')),
      ],
    };
  }
}

const [row, column] = [fc.nat(2), fc.nat(1)];
const value = fc.constantFrom('a', 'b', '', '\0', PROPOSED);
const cellLabel = fc.oneof(
  fc.record({ kind: fc.constantFrom('right', 'wrong', 'unsure') }),
  fc.record({ kind: fc.constant('corrected'), value }),
) as fc.Arbitrary<CellLabel>;
const anyStep = fc.oneof(
  fc.record({ kind: fc.constant('set'), row, column, value }),
  fc.record({ kind: fc.constant('label'), row, cells: fc.tuple(cellLabel, cellLabel) }),
  fc.record({
    kind: fc.constantFrom('accept', 'reject'),
    column,
    only: fc.subarray([0, 1, 2], { minLength: 1 }),
  }),
  { arbitrary: fc.record({ kind: fc.constantFrom('undo', 'redo'), pick: fc.nat() }), weight: 2 },
);

const steps = {
  async set(table, model, { row, column, value }) {
    await table.set(row, column, value);
    model.entries.push({ cells: [model.claim(row, column, value)] });
  },
  async label(table, model, { row, cells }) {
    await table.label(row, cells);
    const earlier = model.live().find(({ labelledRow }) => labelledRow === row);
    if (earlier) model.undo(earlier.version);
    const claims = cells.flatMap(({ kind, value }, column) =>
      kind === 'unsure' ? [] : model.claim(row, column, kind === 'right' ? ROWS[row][column] : value),
    );
    model.entries.push({ labelledRow: row, replaces: earlier?.version, cells: claims });
  },
  async accept(table, model, { kind, column, only }, runId) {
    const open = only.filter((row) => model.cell(row, column).isOpen);
    const deciding = table.decide(kind, runId, column, { only });
    if (open.length === 0) return expect(deciding).rejects.toMatchObject({ code: 'conflict' });
    await deciding;
    const did = kind === 'accept' ? 'write' : 'reject';
    model.entries.push({
      cells: open.map((row) => ({ row, column, did, value: PROPOSED, review: `${kind}ed` })),
    });
  },
  reject: (...args) => steps.accept(...args),
  async undo(table, model, { pick }) {
    const target = model.live()[pick % model.live().length];
    if (!target) return expect(table.undo()).rejects.toMatchObject({ code: 'conflict' });
    await table.undo(target.version);
    if (target.replaces) model.undo(model.undos().find(({ undoes }) => undoes === target.replaces).version);
    model.undo(target.version);
  },
  async redo(table, model, { pick }) {
    const undo = model.undos()[pick % model.undos().length];
    if (!undo) return expect(table.redo()).rejects.toMatchObject({ code: 'conflict' });
    const row = model.entries[undo.undoes].labelledRow;
    const label = row !== undefined && model.live().find(({ labelledRow }) => labelledRow === row);
    if (label?.version > undo.undoes)
      return expect(table.redo(undo.undoes)).rejects.toThrow('labelled again');
    await table.redo(undo.undoes);
    if (label) model.undo(label.version);
    model.undo(undo.version);
  },
};

async function readAt(services, tableId: string, runId: string, version: number) {
  const head = { ...(await readHead(services.db, tableId)), version };
  const views = await readColumnViews(services, head, runId);
  return {
    values: ROWS.map((_, row) => views.map(({ snapshot }) => valueAt(snapshot.current, row))),
    open: ROWS.map((_, row) => views.map((view) => view.openProposal(row) !== undefined)),
    labels: await readLabels(services, head),
  };
}

test('any history gives what a plain replay gives, at every version, whatever is cached', async () => {
  const property = fc.asyncProperty(fc.array(anyStep, { minLength: 12, maxLength: 20 }), async (history) => {
    const table = await importRows(ada, [['x', 'y'], ...ROWS]);
    const everyRow = ROWS.map((_, row) => ({ row, after: PROPOSED }));
    const runId = await table.propose([everyRow, everyRow]);
    const model = new Model();
    const check = async (cache: Cache, version: number) =>
      expect(await readAt({ ...ada, cache }, table.tableId, runId, version)).toEqual(model.at(version));

    for (const step of history) {
      await steps[step.kind](table, model, step, runId);
      await check(ada.cache, model.version);
    }
    expect(await table.version()).toBe(model.version);
    expect(await table.rows()).toEqual(model.at(model.version).values);
    const lagging = new Cache();
    for (let version = 1; version <= model.version; version++) {
      await Promise.all([check(ada.cache, version), check(new Cache(), version)]);
      if (version % 5 === 0) await check(lagging, version);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
});
