import type { Table } from '@emend/table';
import { z } from 'zod';
import type { Run } from '../../generated/client';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { publishRun } from '../../platform/runs/lease';
import { readRunTable } from '../../platform/runs/run-table';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { type Links, readLinks } from './links';

const pair = z.tuple([z.int(), z.int()]).readonly();

/** Stored, so fields may be added but not changed. */
const matchesSchema = z.object({
  matches: z.array(z.object({ rows: pair, probability: z.number(), reason: z.string() })).readonly(),
  /** The pairs most worth asking about. */
  questions: z.array(pair).readonly(),
});

export type Found = z.infer<typeof matchesSchema>;

export async function readMatches(
  db: Transaction,
  tableId: string,
): Promise<(Found & { version: number }) | null> {
  const stored = await db.matches.findUnique({ where: { tableId } });
  return stored && { ...matchesSchema.parse(stored.found), version: stored.version };
}

/** What the finder learns from. Its own matches, accepted unseen, would only flatter it. */
export const answersFor = (links: Links) =>
  links.answers.flatMap(({ row, otherRow, answer, confidence }) =>
    confidence === null ? { rows: [row, otherRow] as const, verdict: answer } : [],
  );

/** What a claimed search for duplicates works from. */
export async function readFinderInput(services: Services, run: Run) {
  const head = await readRunTable(services, run);
  const [snapshots, links] = await Promise.all([readColumns(services, head), readLinks(services, head)]);
  const table: Table = {
    header: head.columns.map(({ header }) => header),
    columns: snapshots.map(({ current }) => current),
    rowCount: head.rowIdCount,
  };
  return { head, table, present: snapshots[0].present, answers: answersFor(links) };
}

export async function publishMatches(services: Services, run: Run, found: Found): Promise<void> {
  const [tableId, version] = [run.tableId as string, run.version as number];
  const data = { version, found: matchesSchema.parse(found) };
  await publishRun(services, run, async (tx) => {
    await tx.matches.upsert({ where: { tableId }, create: { tableId, ...data }, update: data });
    await tx.run.deleteMany({ where: { tableId, kind: 'dedupe', state: 'succeeded', id: { not: run.id } } });
  });
}
