import { shapeSchema, sourceSchema } from '@emend/connectors/schema';
import { z } from 'zod';
import type { Upload } from '../../generated/client';

/** What an upload is an extract of. `shape` is a database's, and has a column for each of the file's. */
const originSchema = z.object({ format: z.literal(1), source: sourceSchema, shape: shapeSchema.optional() });

export type Origin = z.infer<typeof originSchema>;

export const originOf = ({ origin }: Upload): Origin | null => originSchema.nullable().parse(origin);

/** Where the source's primary key is among the file's columns. */
export function keyPlacesOf(upload: Upload): number[] {
  const shape = originOf(upload)?.shape;
  return shape?.key.map((key) => shape.columns.findIndex(({ name }) => name === key)) ?? [];
}
