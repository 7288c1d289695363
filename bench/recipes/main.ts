import { Command } from 'commander';
import { bundleCommand } from '../../apps/cli/src/testing/bundle';
import { addSource } from '../sources';
import { wholeNumber } from '../whole-number';
import { benchNextFile } from './next-file';
import { benchSpeed } from './speed';

async function benchmark(sources: string[], flags: { seeds: number; rows: number; runs: number }) {
  const command = await bundleCommand();
  try {
    if (sources.length > 0) await benchNextFile(command, sources, flags.seeds);
    else await benchSpeed(command, flags.rows, flags.runs);
  } finally {
    await command.remove();
  }
}

await new Command('npm run bench:recipes --')
  .argument(
    '[tables...]',
    'as for npm run bench: what a recipe from one half does to the other. With none, time ten steps',
    addSource,
  )
  .option('--seeds <count>', 'recipes to learn from each table', wholeNumber, 3)
  .option('--rows <count>', 'the size of the table to time', wholeNumber, 1_000_000)
  .option('--runs <count>', 'timed runs to take the median of', wholeNumber, 3)
  .showHelpAfterError()
  .action(benchmark)
  .parseAsync();
