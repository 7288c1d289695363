import { availableParallelism, cpus } from 'node:os';
import { Command, Option } from 'commander';
import { allocation } from './allocation';
import { routing } from './routing';

const parts: Record<string, () => void | Promise<void>> = { allocation, routing };

await new Command('npm run bench:team --')
  .addOption(new Option('--only <part>', 'run one part only').choices(Object.keys(parts)))
  .showHelpAfterError()
  .action(async ({ only }: { only?: string }) => {
    console.log(`On ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
    for (const name of only ? [only] : Object.keys(parts)) {
      console.log();
      await parts[name]();
    }
  })
  .parseAsync();
