import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy, type Random, seededRandom, valueAt } from '@emend/table';
import type { View } from '../../packages/core/src/platform/table/view';
import type { Benchmark } from '../tables';
import { type Client, type Output, writeOn } from './client';
import { generateOrders, labelRows } from './orders';
import { heading, report } from './timings';

const PEOPLE = 50;
/** Between one person's actions, on average. */
const THINK_MS = 5000;
const WARM_UP_MS = 10_000;
const WRITES = ['setCell', 'reportCell', 'judgeCells'];
const WRITE_MS = 200;

/** Someone at the grid with the cell panel open. It asks for what those pages ask for, when they do. */
class Person {
  private view: Partial<View> = {};
  private offset = 0;
  private offer = '';
  private cell = { row: 0, position: 0 };

  constructor(
    private readonly client: Client,
    private table: Output<'getTable'>,
    private readonly orders: Benchmark,
    /** Theirs are the rows that leave this remainder, so that no write meets a conflict. */
    private readonly number: number,
    private readonly random: Random,
  ) {
    this.cell.row = number;
  }

  private get place() {
    const { id: tableId, columns } = this.table;
    return { tableId, columnId: columns[this.cell.position].id, row: this.cell.row };
  }

  private pick = (count: number) => Math.floor(this.random() * count);

  private readPage() {
    return this.client.call('readRows', {
      tableId: this.table.id,
      view: this.view,
      offset: this.offset,
      limit: 100,
    });
  }

  private async readPanel() {
    const { tableId, columnId } = this.place;
    const { ownWrite } = this.table;
    const offer = JSON.stringify([columnId, this.view, ownWrite?.version]);
    const wantsOffer = ownWrite?.columnId === columnId && offer !== this.offer;
    this.offer = offer;
    const [cell] = await Promise.all([
      this.client.call('getCell', this.place),
      wantsOffer && this.client.call('offerFixes', { tableId, columnId, view: this.view }),
    ]);
    if (cell.history.some(({ change }) => change)) await this.client.call('getProvenance', this.place);
    return cell;
  }

  private openCell() {
    const { rowCount, columns } = this.table;
    this.cell = {
      row: PEOPLE * this.pick(rowCount / PEOPLE) + this.number,
      position: this.pick(columns.length),
    };
    return this.readPanel();
  }

  /** Gives when to poll again. */
  async poll(): Promise<number> {
    const [before, tableId] = [this.table, this.table.id];
    this.table = await this.client.call('getTable', { tableId });
    const hasMoved = this.table.version !== before.version || this.table.runId !== before.runId;
    await Promise.all([
      hasMoved && this.readPage(),
      hasMoved && this.readPanel(),
      this.table.profileStamp !== before.profileStamp && this.client.call('getProfiles', { tableId }),
    ]);
    return this.table.pollMs;
  }

  private async filter() {
    const { columnId, tableId } = this.place;
    const value = valueAt(this.orders.dirty.columns[this.cell.position], this.cell.row);
    [this.view, this.offset] = [
      { facets: [{ kind: 'value', columnId, values: [value], exclude: this.random() < 0.5 }] },
      0,
    ];
    await Promise.all([
      this.readPage(),
      this.client.call('countColumnFacet', { tableId, columnId, view: this.view, by: 'value', limit: 50 }),
    ]);
  }

  private async write(kind: 'edit' | 'report' | 'verdict') {
    const { version, history } = await this.openCell();
    if (history.length > 0) return;
    const { columnId, row } = this.place;
    const write = { ...writeOn(this.table.id, version), row };
    const value = valueAt(this.orders.clean.columns[this.cell.position], row);
    if (kind === 'edit')
      await this.client.call('setCell', {
        ...write,
        columnId,
        value: this.random() < 0.5 ? value : `${value}.`,
      });
    else if (kind === 'report') await this.client.call('reportCell', { ...write, columnId });
    else await this.client.call('judgeCells', { ...write, columnIds: [columnId], isOldWrong: false });
    await this.poll();
  }

  /** Of 20 actions, 7 scroll, 6 open a cell, 2 filter, 3 edit, 1 reports and 1 validates. */
  act(): Promise<unknown> {
    const lot = this.pick(20);
    if (lot >= 15) return this.write(lot < 18 ? 'edit' : lot === 18 ? 'report' : 'verdict');
    if (lot >= 7) return lot < 13 ? this.openCell() : this.filter();
    [this.view, this.offset] = [{}, 100 * this.pick(this.table.rowCount / 100)];
    return this.readPage();
  }
}

async function gather(admin: Client, table: Output<'getTable'>): Promise<Client[]> {
  const clients = [];
  for (let number = 0; number < PEOPLE; number++) {
    const { client, userId } = await admin.invite(`Person ${number}`);
    await admin.call('setRoles', {
      datasetId: table.dataset.id,
      holder: { userId },
      roles: { curator: true, validator: true },
    });
    clients.push(client);
  }
  return clients;
}

/** Fifty people on one table that has been labelled, while the worker learns from all that they do. */
export async function timeCrowd(admin: Client, rows: number, seconds: number): Promise<void> {
  const orders = generateOrders(rows);
  const tableId = await admin.importFile('Shared', orders.file);
  const gathering = gather(admin, await admin.call('getTable', { tableId }));
  await labelRows(admin, tableId, orders);
  const [clients, table] = [await gathering, await admin.settled(tableId)];

  const calls: { name: string; ms: number }[] = [];
  const errors: string[] = [];
  const start = performance.now() + WARM_UP_MS;
  /** `step` gives how long to wait before the next. */
  async function repeat(firstWaitMs: number, step: () => Promise<number>) {
    for (let wait = firstWaitMs; performance.now() + wait < start + 1000 * seconds; ) {
      await sleep(wait);
      wait = await step().catch((error) => errors.push(error.message) && THINK_MS);
    }
  }
  const working = clients.flatMap((client, number) => {
    client.onCall = (name, ms) => performance.now() > start && calls.push({ name, ms });
    const random = seededRandom(number);
    const person = new Person(client, table, orders, number, random);
    const think = () => 2 * THINK_MS * random();
    return [repeat(think(), () => person.poll()), repeat(think(), () => person.act().then(think))];
  });
  await Promise.all(working);

  heading(`${PEOPLE} people, ${rows.toLocaleString('en')} rows, ${seconds} s`);
  for (const [name, own] of groupBy(calls, ({ name }) => name))
    report(
      name,
      own.map(({ ms }) => ms),
    );
  const writes = calls.filter(({ name }) => WRITES.includes(name));
  report(
    'All writes',
    writes.map(({ ms }) => ms),
    WRITE_MS,
  );
  report(
    'All requests',
    calls.map(({ ms }) => ms),
    300,
  );
  console.log(`Errors: ${errors.length}`, ...new Set(errors));
  if (errors.length > 0) process.exitCode = 1;
}
