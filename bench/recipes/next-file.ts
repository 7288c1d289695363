import { execFile } from 'node:child_process';
import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readCsv, writeCsv } from '@emend/formats';
import { keepRows, type Table, valueAt } from '@emend/table';
import { tidySpaces } from '@emend/text';
import { loadSource, nameOf } from '../sources';

type Command = { folder: string; main: string };

function halves({ header, columns, rowCount }: Table): Table[] {
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  return [rows.slice(0, rowCount >> 1), rows.slice(rowCount >> 1)].map((kept) => ({
    header,
    columns: columns.map((column) => keepRows(column, kept)),
    rowCount: kept.length,
  }));
}

/** Cells are compared as exact strings. A wrong write either spoils a right cell, or leaves a wrong one wrong. */
function compare(before: Table, after: Table, truth: Table) {
  const counts = { errors: 0, fixed: 0, 'still wrong': 0, 'spoiled: spaces': 0, 'spoiled: other': 0 };
  for (const column of before.columns.keys()) {
    for (let row = 0; row < before.rowCount; row++) {
      const [was, is, right] = [before, after, truth].map((table) => valueAt(table.columns[column], row));
      if (was !== right) counts.errors++;
      if (is === was) continue;
      if (was !== right) counts[is === right ? 'fixed' : 'still wrong']++;
      else counts[is === tidySpaces(was) ? 'spoiled: spaces' : 'spoiled: other']++;
    }
  }
  return counts;
}

const percent = (part: number, whole: number) =>
  whole === 0 ? 0 : Number(((100 * part) / whole).toFixed(2));

/** Saves a recipe from 20 labels on a table's first half, and applies it to the second. Counts are means over seeds. */
async function measure({ folder, main }: Command, source: string, seeds: number) {
  const { dirty, clean } = await loadSource(source);
  const [[first, second], [firstTruth, secondTruth]] = [halves(dirty), halves(clean)];
  for (const [name, table] of Object.entries({ first, second, firstTruth }))
    await writeFile(join(folder, `${name}.csv`), writeCsv(table));
  const emend = (line: string) =>
    promisify(execFile)(process.execPath, [main, ...line.split(' ')], { cwd: folder });
  const runs: ReturnType<typeof compare>[] = [];
  for (let seed = 1; seed <= seeds; seed++) {
    await emend(
      `clean first.csv --truth firstTruth.csv --labels 20 --seed ${seed} --out out.csv --save-recipe recipe.json`,
    );
    await emend('apply recipe.json second.csv --out out.csv');
    runs.push(compare(second, (await readCsv(createReadStream(join(folder, 'out.csv')))).table, secondTruth));
  }
  const keys = Object.keys(runs[0]) as (keyof (typeof runs)[0])[];
  const mean = (key: (typeof keys)[0]) =>
    Number((runs.reduce((sum, run) => sum + run[key], 0) / seeds).toFixed(1));
  const wrongShares = runs.map((run) => {
    const wrong = run['still wrong'] + run['spoiled: spaces'] + run['spoiled: other'];
    return percent(wrong, wrong + run.fixed);
  });
  return {
    ...Object.fromEntries(keys.map((key) => [key, mean(key)])),
    'least % fixed': Math.min(...runs.map(({ fixed, errors }) => percent(fixed, errors))),
    'most % wrong': Math.max(...wrongShares),
  };
}

export async function benchNextFile(
  command: Command,
  sources: readonly string[],
  seeds: number,
): Promise<void> {
  const results: Record<string, object> = {};
  for (const source of sources) {
    console.error(`Running on ${nameOf(source)}`);
    results[nameOf(source)] = await measure(command, source, seeds);
  }
  console.table(results);
}
