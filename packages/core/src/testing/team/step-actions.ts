import {
  applyStep,
  type Condition,
  planStep,
  type ShapeStep,
  type Step,
  sheetOf,
  tableOf,
} from '@emend/recipe';
import { randomStep } from '@emend/recipe/testing';
import { type CellLabel, rowAt, tableFromRows } from '@emend/table';
import { expect } from 'vitest';
import type { Facet } from '../../platform/table/view';
import * as useCases from '../../use-cases';
import { ANYONE, cellsOf, named, openTasks, startTestJob } from '../test-jobs';
import type { TestTable } from '../test-table';
import type { Grid, Workshop } from './workshop';

/** What an action did, and the changeset that an undo could name. Null if there was nothing of its kind to do. */
export type Played = { readonly words: string; readonly version?: number } | null;

const VALUES = ['a', 'b', 'a;b', 'c; a;b', 'A b', '1', '2.5', ''];
const KINDS = [
  ...['rename', 'reorder', 'removeColumns', 'duplicate', 'split', 'merge', 'convert', 'fillDown', 'formula'],
  ...['formula', 'removeRows', 'addRow', 'splitRows', 'joinRows', 'mergeRows'],
] as Step['kind'][];

export const linesOf = ({ titles, rows }: Grid) => [titles, ...rows.map(({ values }) => values)];

async function write(shop: Workshop, who: TestTable, { row, column }: { row: number; column: number }) {
  const value = shop.pick(VALUES);
  const { version } = await who.set(row, column, value);
  const { rows } = shop.grid;
  const wanted = rows.map((own) => (own.row === row ? own.values.with(column, value) : own.values));
  if (!shop.hasLinks)
    expect(linesOf(await shop.readGrid()).slice(1), 'an edit changes one cell').toEqual(wanted);
  return { version, words: `sets ${column}/${row} to “${value}”` };
}

async function judge(shop: Workshop, who: TestTable, { row, column }: { row: number; column: number }) {
  const { subject } = await who.cell(row, column);
  if (subject.isOwnWork) return null;
  const [chosen] = subject.newValues;
  const answer = shop.pick(
    chosen === undefined ? (['right', 'wrong'] as const) : (['accept', 'sendBack', 'overturn'] as const),
  );
  return {
    ...(await who.judge(row, column, answer, { chosen })),
    words: `judges ${column}/${row}: ${answer}`,
  };
}

const inTask = (kind: 'repair' | 'validate', work: typeof judge) => async (shop: Workshop) => {
  const task = shop.pick((await openTasks(shop.admin)).filter((own) => own.kind === kind && own.assigneeId));
  return task
    ? work(shop, shop.person(task.holder), { column: task.column, row: shop.pick(task.rows) })
    : null;
};

/** The step itself, run on nothing but the values that the grid shows, says what the grid must show next. */
async function reshape(shop: Workshop): Promise<Played> {
  const { grid, admin } = shop;
  const { where = [], ...asked } = randomStep(shop.random, grid.titles, KINDS) as ShapeStep & {
    where?: Condition[];
  };
  const tests = where.filter((test) => test.kind !== 'search' && test.kind !== 'range');
  const facets = tests.map(({ column, ...test }) => ({
    ...test,
    columnId: admin.columnIds[grid.titles.indexOf(column)],
  }));
  const picked =
    where.length > tests.length
      ? grid.rows.flatMap(({ row }) => (shop.random() < 0.5 ? row : []))
      : undefined;
  const step = (tests.length > 0 && !picked ? { ...asked, where: tests } : asked) as ShapeStep;
  const more = { view: { facets: facets as Facet[] }, rows: picked };
  const who = shop.person('Sam');
  const { version } = await who.step(asked as Parameters<TestTable['step']>[0], more);

  const [titles, ...rows] = linesOf(grid);
  const sheet = sheetOf(tableFromRows(titles, rows));
  const chosen = picked && Uint8Array.from(grid.rows, ({ row }) => Number(picked.includes(row)));
  const after = tableOf((await applyStep(step, await planStep(step, sheet, { chosen }), sheet)).sheet);
  const wanted = [after.header, ...Array.from({ length: after.rowCount }, (_, row) => rowAt(after, row))];
  const words = `makes ${JSON.stringify(step)} ${picked ?? ''}`;
  expect(linesOf(await shop.readGrid()), words).toEqual(wanted);
  return { version, words };
}

export async function takeBack(shop: Workshop, version: number): Promise<Played> {
  return { ...(await shop.admin.undo(version)), words: `takes back v${version}` };
}

/** One of the last changes that stand, or of their undos. */
const retractOne = (isRedo: boolean, kinds: readonly string[]) => async (shop: Workshop) => {
  const { person, tableId } = shop.admin;
  const all = await person.db.changeset.findMany({
    where: { tableId, version: { gt: 1 } },
    orderBy: { version: 'asc' },
  });
  const stands = (version: number): boolean =>
    !all.some((undo) => undo.undoes === version && stands(undo.version));
  const targets = all.filter(({ version, kind, undoes }) => {
    const about = isRedo ? all.find((original) => original.version === undoes)?.kind : kind;
    return stands(version) && kinds.includes(about ?? '');
  });
  const target = shop.pick(targets.slice(-4));
  shop.isRevised ||= !kinds.includes('step');
  return target ? takeBack(shop, target.version) : null;
};

const DECISIONS = ['edit', 'label', 'report', 'verdict', 'link', 'import'];

export const STEP_ACTIONS: Record<string, (shop: Workshop) => Promise<Played>> = {
  reshape,
  edit: (shop) => write(shop, shop.person(shop.pick(['Sam', 'Kim'])), shop.someCell()),
  repair: inTask('repair', write),
  validate: (shop) => judge(shop, shop.person('Val'), shop.someCell()),
  validateInTask: inTask('validate', judge),
  undoStep: retractOne(false, ['step']),
  redoStep: retractOne(true, ['step']),
  undo: retractOne(false, DECISIONS),
  redo: retractOne(true, DECISIONS),

  async label(shop) {
    const { row } = shop.someCell();
    shop.isRevised ||= shop.labelled.has(row);
    shop.labelled.add(row);
    const cells = shop.grid.titles.map(() =>
      shop.pick<CellLabel>([
        { kind: 'right' },
        { kind: 'unsure' },
        { kind: 'corrected', value: shop.pick(VALUES) },
      ]),
    );
    return {
      ...(await shop.person('Kim').label(row, cells)),
      words: `labels row ${row}: ${JSON.stringify(cells)}`,
    };
  },

  async report(shop) {
    const [dee, { row, column }] = [shop.person('Dee'), shop.someCell()];
    if ((await dee.cell(row, column)).hasReported) return null;
    return { ...(await dee.report(row, column)), words: `reports ${column}/${row}` };
  },

  async link(shop) {
    const [who, rows] = [shop.person('Sam'), [shop.someCell().row, shop.someCell().row] as [number, number]];
    if (rows[0] === rows[1] || shop.random() < 0.5) return null;
    shop.hasLinks = true;
    const { version } = await useCases.answerPair(who.person, {
      ...(await who.write()),
      rows,
      answer: 'same',
    });
    return { version, words: `links rows ${rows}` };
  },

  /** The next file changes one cell, and may lack its last row or have a further one. */
  async load(shop) {
    const [header, ...rows] = await shop.readFile();
    const place = shop.pick([...rows.keys()]);
    const changed = rows.with(place, rows[place].with(shop.pick([1, 2]), shop.pick(VALUES)));
    const further = [`${(await shop.admin.version()) + 100}`, shop.pick(VALUES), shop.pick(VALUES)];
    const next = shop.pick([changed, [...changed, further], changed.slice(0, Math.max(3, rows.length - 1))]);
    return { ...(await shop.load([header, ...next])), words: `loads ${JSON.stringify(next)}` };
  },

  /** All the steps run again, and must come to what they came to one by one. */
  async loadAgain(shop) {
    const { version } = await shop.load(await shop.readFile());
    if (!shop.isRevised)
      expect({ ...(await shop.readGrid()), version }, 'the same file').toEqual({ ...shop.grid, version });
    return { version, words: 'loads the same file' };
  },

  async startJob(shop) {
    const { admin } = shop;
    const [{ column }, finds] = [shop.someCell(), shop.random() < 0.5];
    const places = { detectors: finds ? named('raha') : [], repairers: ANYONE, validators: ANYONE };
    await startTestJob(admin, { cells: [cellsOf(admin, [column])], ...places });
    return { words: `starts a job on column ${column}, ${finds ? 'with' : 'without'} a detector` };
  },
};
