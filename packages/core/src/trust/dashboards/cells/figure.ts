import { z } from 'zod';
import type { Source } from '../../../cleaning/factors/sources';
import type { Prisma } from '../../../generated/client';
import { METHOD_NAMES } from '../../../platform/runs/methods';
import { field } from '../../../platform/use-case';

/** Names a figure of a dashboard: what it counts, and whichever of the other fields narrow that. */
export const figureSchema = z.object({
  show: z.enum(
    [
      'outcomes',
      'credits',
      'flags',
      'repairs',
      'verdicts',
      'opinions',
      'audit',
      'open',
      'uncovered',
      'done',
      'given',
    ],
    'That link is not complete.',
  ),
  factorId: field.index.optional(),
  userId: z.string().max(200).optional(),
  tableId: field.id.optional(),
  columnId: field.index.optional(),
  jobRunId: field.id.optional(),
  work: z.enum(['detect', 'repair', 'validate']).optional(),
  /** For a method's repairs, whether they were accepted in review. */
  isRight: z.boolean().optional(),
  method: z.enum(METHOD_NAMES).optional(),
  age: field.index.optional(),
});

/** A time in milliseconds, and the numbers that break its ties. */
export const figureKeySchema = z
  .tuple([z.int().min(0).max(Date.UTC(9999, 0))], z.int32())
  .check(z.maxLength(8));

export type FigureKey = z.output<typeof figureKeySchema>;

export type Figure = z.output<typeof figureSchema> & {
  /** The one that `factorId` names. */
  readonly source?: Pick<Source, 'factors' | 'idsFor'>;
  /** The factors of everyone who finds errors. */
  readonly finderIds: readonly number[];
  readonly after?: FigureKey;
  readonly limit: number;
};

/**
 * Queries for a figure's `total`, and for a page of its cells: "columnId", row, at, "workVersion", "verdictVersion",
 * "isRight", "userId", "cellCount" and its key, in that order. A page has one more than the limit if there is one.
 */
export interface CellQueries {
  readonly total: Prisma.Sql;
  readonly page: Prisma.Sql;
}
