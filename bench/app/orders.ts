import { createReadStream } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { readTable, writeCsv } from '@emend/formats';
import { labelFor, rowAt, valueAt, withWrites } from '@emend/table';
import { generateFiles, generateTables } from '../scale/generate';
import type { Benchmark } from '../tables';
import { type Client, writeOn } from './client';
import { timed } from './timings';

const LABELLED_ROWS = 20;
/** What a quick curator spends on a row. */
const LOOK_MS = 3000;

/** With a needless unit in a share of one column, so that one pattern is large. */
function withUnits({ dirty: plain, clean }: Benchmark, share = 1 / 8): Benchmark & { file: Blob } {
  const rows = clean.rowCount;
  const position = clean.header.indexOf('Price');
  const writes = Array.from({ length: rows * share }, (_, place) => Math.floor(place / share)).map((row) => ({
    row,
    value: `${valueAt(clean.columns[position], row)}  GBP`,
  }));
  const dirty = {
    ...plain,
    columns: plain.columns.with(position, withWrites(plain.columns[position], writes)),
  };
  return { dirty, clean, file: new Blob([...writeCsv(dirty)]) };
}

/** The scale benchmark's table. */
export const generateOrders = (rows: number, share?: number) => withUnits(generateTables({ rows }), share);

/** The same from its files, which are made only once. */
export async function readOrders(rows: number) {
  const files = await generateFiles({ rows });
  const read = async (name: string) => (await readTable(createReadStream(name), { name })).table;
  return withUnits({ dirty: await read(files.dirty), clean: await read(files.clean) });
}

/**
 * Labels as the page does, which shows a row that it has loaded ahead. Gives, for each label, how long it took to get
 * a further row, how long with the save before it, and how long the curator was left with no row.
 */
export async function labelRows(client: Client, tableId: string, { dirty, clean }: Benchmark) {
  const [nextRow, withSave, waits]: number[][] = [[], [], []];
  const claim = async () => (await client.call('claimRows', { tableId })).rows;
  let hand: number[] = [];
  for (let labelled = 0; labelled < LABELLED_ROWS; labelled++) {
    const wait = await timed(async () => {
      while (hand.length === 0) {
        await sleep(200);
        hand = await claim();
      }
    });
    if (labelled > 0) waits.push(wait);
    const [row] = hand;
    const { version } = await client.call('getRowToLabel', { tableId, row });
    await sleep(LOOK_MS);
    const truth = rowAt(clean, row);
    const cells = rowAt(dirty, row).map((value, column) => labelFor(value, truth[column]));
    const saveMs = await timed(() => client.call('labelRow', { ...writeOn(tableId, version), row, cells }));
    const ms = await timed(async () => {
      hand = await claim();
      if (hand.length > 0) await client.call('getRowToLabel', { tableId, row: hand[hand.length - 1] });
    });
    nextRow.push(ms);
    withSave.push(saveMs + ms);
  }
  return { nextRow, withSave, waits };
}
