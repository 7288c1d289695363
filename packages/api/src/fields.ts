import { type Context, useCases } from '@emend/core';
import { field, personGate } from '@emend/core/requests';
import { z } from 'zod';
import { endpointsBehind } from './http/endpoint';

// What the endpoints have in common. An answer's schema drops whatever else a use-case gives the pages.

export const endpoint = endpointsBehind(personGate);

export const id = z.uuid();
export const time = z.iso.datetime();
export const count = z.int();
export const row = field.index.describe('A row’s id. Ids count from 0, and a row keeps its own for life.');
export const column = field.index.describe('A column’s id.');
export const version = z.int32().min(1);
export const confidence = z.number().describe('From 0 to 1.');
export const note = field.text.optional();
export const nothing = z.object({});

export const inDataset = { datasetId: id };
export const inTable = { tableId: id };
export const inRow = { ...inTable, row };
export const inCell = { ...inRow, column };

export const person = z.object({ id: z.string(), name: z.string() }).meta({ id: 'Person' });

export const readVersion = version.describe('The table’s, as it was read. Send it as `basedOn`.');

export const basedOn = version
  .optional()
  .describe(
    'The version that you read. Whatever has been decided since is not overwritten. By default, the newest.',
  );

export const written = z
  .object({
    version: version.describe('The changeset that this made, and so the table’s new version.'),
    summary: z.string(),
  })
  .meta({ id: 'Write' });

/** The version that a request names, or else the newest. */
export const versionOf = async (context: Context, tableId: string, named?: number) =>
  named ?? (await useCases.getTable(context, { tableId })).version;

/** What every write to a table's ledger is sent with. */
export async function writeOf(
  context: Context,
  { tableId, writeId, body }: { tableId: string; writeId: string; body: { basedOn?: number } },
) {
  return { tableId, basedOn: await versionOf(context, tableId, body.basedOn), idempotencyKey: writeId };
}

/** Rules and outside agents call a column's id `column`, so the whole API does. */
export const withColumn = <Item extends { columnId: number }>(item: Item) => ({
  ...item,
  column: item.columnId,
});

export const withCreatedAt = <Item extends { at: string }>(item: Item) => ({ ...item, createdAt: item.at });

export const authorOf = ({ authorId, author }: { authorId: string; author: string }) => ({
  id: authorId,
  name: author,
});

export const done = () => ({});
