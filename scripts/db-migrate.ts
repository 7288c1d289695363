import { migrate } from '@emend/database';

const url = process.env.DATABASE_URL;
if (!url) {
  console.error('Set DATABASE_URL to the database to migrate. "npm start" migrates its own by itself.');
  process.exit(1);
}

const applied = await migrate(url);
console.log(applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'The database is up to date.');
