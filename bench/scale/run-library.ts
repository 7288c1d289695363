import { execFile } from 'node:child_process';
import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { readTable } from '@emend/formats';
import { rowAt, type Table } from '@emend/table';
import { generateFiles } from './generate';
import { type Cost, type Plan, PROBE } from './run-command';

const USER = fileURLToPath(new URL('./library-user.js', import.meta.url));
const LINES_A_CHUNK = 1000;

function* jsonLines(table: Table): Iterable<string> {
  let chunk = '';
  for (let row = 0; row < table.rowCount; row++) {
    const cells = rowAt(table, row).map((value, column) => [table.header[column], value]);
    chunk += `${JSON.stringify(Object.fromEntries(cells))}\n`;
    if (row % LINES_A_CHUNK > 0) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** One call of `cleanRows`, from loading the library to the end. Its memory is what it adds to the caller's own peak. */
export async function runLibrary({ folder, main }: { folder: string; main: string }, plan: Plan) {
  const { dirty, clean } = await generateFiles({ rows: plan.rows, columns: plan.columns });
  const paths = [];
  for (const [name, path] of Object.entries({ dirty, clean })) {
    paths.push(join(folder, `${name}.jsonl`));
    await writeFile(
      join(folder, `${name}.jsonl`),
      jsonLines((await readTable(createReadStream(path))).table),
    );
  }
  const library = pathToFileURL(join(dirname(main), 'library.js')).href;
  const args = ['--import', PROBE, USER, library, ...paths, `${plan.threads}`, `${plan.seed}`];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  const [repairs, stages] = stdout.trim().split('\n');
  const { Starting, Cleaning }: Record<string, Cost> = JSON.parse(stages);
  return { ...Cleaning, peakMegabytes: Cleaning.peakMegabytes - Starting.peakMegabytes, repairs };
}
