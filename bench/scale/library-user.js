// A program that calls the library on a file of JSON lines, and answers its questions from another.
import { channel } from 'node:diagnostics_channel';
import { createReadStream, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [library, dirty, clean, threads, seed] = process.argv.slice(2);
const rows = [];
for await (const line of createInterface(createReadStream(dirty))) rows.push(JSON.parse(line));
const truth = readFileSync(clean);
const starts = [0];
while (starts.length <= rows.length) starts.push(truth.indexOf('\n', starts[starts.length - 1]) + 1);

channel('emend:stage').publish('Cleaning');
const { cleanRows } = await import(library);
const { repairs } = await cleanRows(rows, {
  threads: Number(threads),
  seed: Number(seed),
  minConfidence: 0,
  /** @type {(row: Record<string, string>, index: number) => object} */
  ask: (row, index) => {
    const right = JSON.parse(truth.toString('utf8', starts[index], starts[index + 1]));
    return {
      corrections: Object.fromEntries(Object.entries(right).filter(([name, value]) => row[name] !== value)),
    };
  },
});
console.log(`${repairs.length} repairs`);
