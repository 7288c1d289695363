import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { FileError, FORMAT_NAMES, type Format, readTable, writeTable } from '@emend/formats';
import { Command, Option } from 'commander';
import { generateFiles } from './scale/generate';
import { wholeNumber } from './whole-number';

const open = (path: string) => createReadStream(path, { highWaterMark: 2 ** 20 });
const read = async (name: string) => readTable(open(name), { name, size: (await stat(name)).size });

async function timed<Result>(work: () => Promise<Result>) {
  const start = performance.now();
  const result = await work();
  return { result, seconds: Number(((performance.now() - start) / 1000).toFixed(2)) };
}

async function benchmark(flags: { file?: string; rows: number; format: Format[]; readBack: boolean }) {
  const name = flags.file ?? (await generateFiles({ rows: flags.rows })).dirty;
  const { result: reading, seconds } = await timed(() => read(name));
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(
    `Read ${reading.table.rowCount.toLocaleString('en')} rows in ${seconds} s, with a peak of ${peak} MB`,
  );
  const original = { name, open: () => open(name), reading, mayKeepRest: true };
  const folder = await mkdtemp(join(tmpdir(), 'emend-formats-'));
  const results: Record<string, object> = {};
  for (const format of flags.format) {
    const path = join(folder, `table.${format}`);
    try {
      const writing = await timed(async () =>
        pipeline(await writeTable(reading.table, { format, original }), createWriteStream(path)),
      );
      results[format] = {
        MB: Math.round((await stat(path)).size / 1e6),
        'Seconds to write': writing.seconds,
      };
      if (flags.readBack)
        results[format] = { ...results[format], 'Seconds to read': (await timed(() => read(path))).seconds };
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      console.log(`${format}: ${error.message}`);
    } finally {
      await rm(path, { force: true });
    }
  }
  await rm(folder, { recursive: true });
  console.table(results);
}

await new Command('npm run bench:formats --')
  .option('--rows <count>', 'the size of the generated table', wholeNumber, 200_000)
  .option('--file <path>', 'a file to read instead')
  .addOption(
    new Option('--format <name...>', 'the formats to write').choices(FORMAT_NAMES).default(FORMAT_NAMES),
  )
  .option('--no-read-back', 'only write, so that no second table is held')
  .showHelpAfterError()
  .action(benchmark)
  .parseAsync();
