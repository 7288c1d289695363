import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Change, Outcome } from '@emend/connectors';
import type { Shape } from '@emend/connectors/schema';
import { z } from 'zod';

export type Action = 'table' | 'file' | 'check' | 'update' | 'revert';

const STATUSES = ['written', 'already', 'conflict', 'missing', 'ambiguous', 'refused'] as const;

export interface CellChange extends Change {
  readonly row: number;
  readonly columnId: number;
}

/** The changes to a source, with what it said of its columns when it was read. */
export interface Cells<Cell = CellChange & Outcome> {
  readonly shape: Shape;
  readonly key: readonly string[];
  readonly changes: readonly Cell[];
}

const FORMAT = 1;

export const packCells = async (cells: Cells) =>
  new Uint8Array(await promisify(gzip)(JSON.stringify({ ...cells, format: FORMAT }), { level: 1 }));

export async function unpackCells(bytes: Uint8Array): Promise<Cells> {
  const { format, ...cells } = JSON.parse((await promisify(gunzip)(bytes)).toString());
  if (format !== FORMAT)
    throw new Error(`These cells were stored in format ${format}, by a newer release of Emend`);
  return cells;
}

/** Stored, so fields may be added but not changed. */
export const summarySchema = z.object({
  /** Of an update's cells. In a dry run, `written` is what would be. */
  counts: z.partialRecord(z.enum(STATUSES), z.int()).default({}),
  /** Of a new table or file. */
  rowCount: z.int().optional(),
  /** What it left out, and why. */
  notes: z.array(z.string()).default([]),
});

export type Summary = z.input<typeof summarySchema>;

/** The cells that the source would not take. */
export const countConflicts = ({ counts = {} }: Summary): number =>
  (counts.conflict ?? 0) + (counts.missing ?? 0) + (counts.ambiguous ?? 0) + (counts.refused ?? 0);
