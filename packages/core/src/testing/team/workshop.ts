import { randomUUID } from 'node:crypto';
import { type Random, valueAt } from '@emend/table';
import { asFiled } from '../../platform/table/head';
import type { SignedInContext } from '../../platform/use-case';
import { readRawTable } from '../../tables/steps/rebuild';
import * as useCases from '../../use-cases';
import { importForTeam } from '../test-jobs';
import { headOf } from '../test-steps';
import { TestTable } from '../test-table';
import { PEOPLE } from './team';

const FIRST_FILE = [
  ['Id', 'Town', 'Code'],
  ['1', 'a;b', '1'],
  ['2', 'A b', ''],
  ['3', 'A b', '2.5'],
  ['4', '', 'a'],
  ['5', 'b', 'a'],
];

export type Grid = Awaited<ReturnType<Workshop['readGrid']>>;

/** A real table whose shape changes, and its people. */
export class Workshop {
  /** As it was after the last action. */
  grid!: Grid;
  /** Then one write may change several rows. */
  hasLinks = false;
  /** A decision has been taken back, so a step that ran on it may choose other rows when it runs again. */
  isRevised = false;
  readonly labelled = new Set<number>();

  private constructor(
    private readonly first: TestTable,
    private readonly people: ReadonlyMap<string, SignedInContext>,
    readonly random: Random,
  ) {}

  static async start(ada: SignedInContext, random: Random): Promise<Workshop> {
    const admin = await importForTeam(ada, FIRST_FILE, { name: randomUUID() });
    const people = new Map<string, SignedInContext>();
    for (const [name, roles] of Object.entries(PEOPLE))
      people.set(name, (await admin.join(name, ...roles)).person);
    const shop = new Workshop(admin, people, random);
    shop.grid = await shop.readGrid();
    return shop;
  }

  /** With the columns of `grid`. */
  get admin(): TestTable {
    const { person, tableId, datasetId } = this.first;
    return new TestTable(person, tableId, datasetId, this.grid.columnIds);
  }

  person(name: string): TestTable {
    return this.admin.as(this.people.get(name) ?? this.first.person);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.random() * items.length)];
  }

  someCell() {
    return { row: this.pick(this.grid.rows).row, column: this.pick([...this.grid.titles.keys()]) };
  }

  async readGrid(at?: number) {
    const { person, tableId } = this.first;
    const { version, columns, rows } = await useCases.readRows(person, {
      tableId,
      at,
      offset: 0,
      limit: 500,
    });
    return {
      version,
      columnIds: columns.map(({ id }) => id),
      titles: columns.map(({ title }) => title),
      rows: rows.map(({ row, cells }) => ({ row, values: cells.map(({ value }) => value) })),
    };
  }

  async readFile(): Promise<string[][]> {
    const raw = await readRawTable(this.first.person, asFiled(await headOf(this.first)));
    const columns = await Promise.all(raw.columns.map(({ id }) => raw.read(id)));
    return [FIRST_FILE[0], ...Array.from(raw.rows, (row) => columns.map((column) => valueAt(column, row)))];
  }

  load(file: string[][]) {
    return this.first.reload(file, { repeatsJobs: false });
  }
}
