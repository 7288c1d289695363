import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeCsv } from '@emend/formats';
import { Command } from 'commander';
import { everydayTables } from './generate';

async function writeTables(root: string): Promise<void> {
  for (const { folder, generate } of everydayTables) {
    await mkdir(join(root, folder), { recursive: true });
    for (const [name, table] of Object.entries(generate()))
      await writeFile(join(root, folder, `${name}.csv`), writeCsv(table));
  }
  console.log(`Wrote ${everydayTables.length} tables to ${root}`);
}

await new Command('npm run bench:tables --')
  .argument('<folder>', 'where to write the everyday tables')
  .showHelpAfterError()
  .action(writeTables)
  .parseAsync();
