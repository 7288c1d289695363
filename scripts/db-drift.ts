import { findMissingMigration } from '@emend/database/missing-migration';

const sql = await findMissingMigration();
if (sql) {
  console.error(`The schema has changes that no migration makes:\n\n${sql}`);
  console.error('Write them down with: npm run db:migration -- NAME');
  process.exit(1);
}
console.log('The migrations match the schema.');
