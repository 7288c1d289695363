import type { Rewriter } from '@emend/fixes';
import { SURE } from '@emend/table';
import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import type { ColumnHead, TableHead } from '../../platform/table/head';
import { readFormat, readPresentSample, readType } from '../../tables/formats/read-format';
import { formatFields } from '../../tables/formats/set-column-format';

export const styleFixSchema = z.object({ kind: z.literal('style'), example: formatFields.style.unwrap() });

/**
 * Writes the present values like an example, by the column's type. Unlike a run, it reaches the cells that people have
 * decided. What cannot be read, or could be read in two ways, stays.
 */
export async function readStyleRewriter(
  services: Services,
  table: TableHead,
  column: ColumnHead,
  example: string,
): Promise<Rewriter> {
  const sample = await readPresentSample(services, table, column);
  const { format, error } = await readFormat(
    services,
    sample,
    await readType(services, table, column),
    example,
  );
  if (error) throw new Refusal('invalid', error);
  return {
    title: `Write like “${example}”`,
    apply(value) {
      const restyled = format?.restyle(value);
      return restyled && 1 - restyled.doubt >= SURE ? restyled.text : value;
    },
  };
}
