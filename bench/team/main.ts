import { availableParallelism, cpus } from 'node:os';
import { Command, Option } from 'commander';
import { allocation } from './allocation';
import { audit } from './audit';
import { blameAtScale, blameSimulation } from './blame';
import { crowd } from './crowd';
import { routing } from './routing';

const parts: Record<string, () => void | Promise<void>> = {
  allocation,
  routing,
  blame: blameSimulation,
  scale: blameAtScale,
  consensus: crowd,
  audit,
};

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
