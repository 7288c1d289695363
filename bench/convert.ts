import { rm, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { bundleCommand } from '../apps/cli/src/testing/bundle';
import { generateFiles } from './scale/generate';
import { costOf, medianCost } from './scale/process-cost';
import type { Cost } from './scale/run-command';
import { wholeNumber } from './whole-number';

const [MOST_TIMES, MOST_MEGABYTES] = [3, 600];
const DUCKDB = createRequire(import.meta.resolve('@emend/formats')).resolve('@duckdb/node-api');

/** A script that runs one statement. */
const inDuckDb = (sql: string) => [
  '--eval',
  `require(${JSON.stringify(DUCKDB)}).DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })
    .then((instance) => instance.connect()).then((connection) => connection.run(${JSON.stringify(sql)}))`,
];
const literal = (path: string) => `'${path.replaceAll("'", "''")}'`;

async function benchmark(flags: { file?: string; rows: number; runs: number }) {
  const file = flags.file ?? (await generateFiles({ rows: flags.rows })).dirty;
  console.log(`${Math.round((await stat(file)).size / 1e6)} MB of CSV, on ${availableParallelism()} cores`);
  console.log(`The load was ${loadavg()[0].toFixed(1)} at the start. Seconds count only on an idle machine.`);
  const command = await bundleCommand();
  try {
    for (const format of ['csv', 'parquet']) {
      const out = join(command.folder, `out.${format}`);
      const rivals = [
        [command.main, 'convert', file, '--out', out],
        inDuckDb(`COPY (FROM read_csv(${literal(file)})) TO ${literal(out)}`),
      ];
      const costs: Cost[][] = rivals.map(() => []);
      for (let run = 0; run < flags.runs; run++) {
        for (const [rival, args] of rivals.entries()) {
          costs[rival].push(await costOf(args));
          await rm(out);
        }
      }
      const [Emend, DuckDB] = costs.map(medianCost);
      const times = Emend.seconds / DuckDB.seconds;
      const holds = times <= MOST_TIMES && Emend['peak MB'] <= MOST_MEGABYTES;
      console.log(`\nTo ${format}`);
      console.table({ Emend, DuckDB });
      console.log(
        `${holds ? 'Holds ' : 'MISSED'}  At most ${MOST_TIMES} times DuckDB's time (${times.toFixed(1)}), and ${MOST_MEGABYTES} MB`,
      );
    }
  } finally {
    await command.remove();
  }
}

await new Command('npm run bench:convert --')
  .option('--rows <count>', 'the size of the generated table', wholeNumber, 1_000_000)
  .option('--file <path>', 'a CSV file to convert instead')
  .option('--runs <count>', 'runs to take the median of', wholeNumber, 5)
  .showHelpAfterError()
  .action(benchmark)
  .parseAsync();
