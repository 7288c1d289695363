import { z } from 'zod';

// A backup is a ZIP of this manifest and, for each table, its rows in the text format of Postgres's COPY.

export const MANIFEST = 'emend-backup.json';
export const FORMAT = 1;

export const entryOf = (table: string) => `tables/${table}.copy`;

export const manifestSchema = z.object({
  format: z.literal(FORMAT),
  takenAt: z.iso.datetime(),
  /** Those that had been applied, which say what the tables were like. */
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rowCount: z.int() })),
  /** The last number that each had given out, if any. */
  sequences: z.array(z.object({ name: z.string(), value: z.string().nullable() })),
});

export type Manifest = z.output<typeof manifestSchema>;
