import { mkdir, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { findMissingMigration, migrationsFolder } from '@emend/database/missing-migration';

const [name = '', ...rest] = process.argv.slice(2);
if (!/^[\w-]+$/.test(name) || rest.length > 0) {
  console.error('Give the migration one name, such as: npm run db:migration -- add_comments');
  process.exit(1);
}

const sql = await findMissingMigration();
const timestamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
const folder = join(migrationsFolder, `${timestamp}_${name}`);
await mkdir(folder);
await writeFile(join(folder, 'migration.sql'), sql ?? '');

const file = relative('.', join(folder, 'migration.sql'));
console.log(sql ? `Wrote ${file}` : `The schema has not changed, so ${file} is empty, for SQL of your own.`);
