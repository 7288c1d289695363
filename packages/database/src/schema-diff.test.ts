import { expect, onTestFinished, test } from 'vitest';
import { withConnection } from './connect';
import { diffSchema } from './schema-diff';
import { createTestDatabase } from './testing';

const schemaWith = (fields: string) => `
datasource db {
  provider = "postgresql"
}
model Pet {
  id Int @id
  ${fields}
}`;

async function databaseMadeFrom(schema: string) {
  const { url, drop } = await createTestDatabase({ empty: true });
  onTestFinished(drop);
  const sql = await diffSchema(url, schema);
  await withConnection(url, (client) => client.query(sql));
  return url;
}

test('finds nothing once its own SQL has been applied', async () => {
  const schema = schemaWith('name String @unique');
  expect(await diffSchema(await databaseMadeFrom(schema), schema)).toBeUndefined();
});

test.each([
  ['a new column', 'name String\nage Int?', 'ADD COLUMN     "age" INTEGER'],
  ['a dropped column', '', 'DROP COLUMN "name"'],
  ['a column made optional', 'name String?', 'DROP NOT NULL'],
  ['a new index', 'name String\n@@index([name])', 'CREATE INDEX "Pet_name_idx"'],
])('catches %s', async (_, fields, sql) => {
  const url = await databaseMadeFrom(schemaWith('name String'));
  expect(await diffSchema(url, schemaWith(fields))).toContain(sql);
});

test('leaves a hand-written check alone', async () => {
  const schema = schemaWith('age Int');
  const url = await databaseMadeFrom(schema);
  await withConnection(url, (client) => client.query('ALTER TABLE "Pet" ADD CHECK (age >= 0)'));
  expect(await diffSchema(url, schema)).toBeUndefined();
});
