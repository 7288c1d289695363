import type { Table } from '@emend/table';
import { inTurns } from '@emend/table/explore';
import { z } from 'zod';
import type { Run } from '../../generated/client';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { publishRun } from '../../platform/runs/lease';
import { readRunTable } from '../../platform/runs/run-table';
import type { Transaction } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { type Links, readLinks } from './links';

const pair = z.tuple([z.int(), z.int()]).readonly();

const match = z.object({ rows: pair, probability: z.number(), reason: z.string() });

type Match = z.infer<typeof match>;

/** Stored, so fields may be added but not changed. */
const storedSchema = z.object({
  /** Now always empty: a large table has too many to parse at each look. */
  matches: z.array(match),
  /** Least sure first. `numbers` is base64 of four doubles a match: its rows, its probability and its reason's place. */
  packed: z.object({ numbers: z.string(), reasons: z.array(z.string()) }).optional(),
  /** The pairs most worth asking about. */
  questions: z.array(pair),
});

interface Found {
  readonly matches: readonly Match[];
  readonly questions: readonly Match['rows'][];
}

const NUMBERS = 4;

const leastSureFirst = (matches: readonly Match[]) =>
  matches.toSorted((a, b) => a.probability - b.probability);

function pack(matches: readonly Match[]) {
  const places = new Map<string, number>();
  const numbers = new Float64Array(NUMBERS * matches.length);
  leastSureFirst(matches).forEach(({ rows, probability, reason }, at) => {
    if (!places.has(reason)) places.set(reason, places.size);
    numbers.set([...rows, probability, places.get(reason) as number], NUMBERS * at);
  });
  return { numbers: Buffer.from(numbers.buffer).toString('base64'), reasons: [...places.keys()] };
}

/** The matches come least sure first. */
export async function readMatches(
  db: Transaction,
  tableId: string,
): Promise<(Found & { version: number }) | null> {
  const stored = await db.matches.findUnique({ where: { tableId } });
  if (!stored) return null;
  const { packed = { numbers: '', reasons: [] }, questions, ...loose } = storedSchema.parse(stored.found);
  const matches = leastSureFirst(loose.matches);
  const numbers = new Float64Array(new Uint8Array(Buffer.from(packed.numbers, 'base64')).buffer);
  await inTurns(0, numbers.length / NUMBERS, (from, to) => {
    for (let at = NUMBERS * from; at < NUMBERS * to; at += NUMBERS) {
      const rows = [numbers[at], numbers[at + 1]] as const;
      matches.push({ rows, probability: numbers[at + 2], reason: packed.reasons[numbers[at + 3]] });
    }
  });
  return { matches, questions, version: stored.version };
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
  const data = { version, found: storedSchema.parse({ ...found, matches: [], packed: pack(found.matches) }) };
  await publishRun(services, run, async (tx) => {
    await tx.matches.upsert({
      where: { tableId },
      create: { tableId, ...data },
      update: data,
      select: { version: true },
    });
    await tx.run.deleteMany({ where: { tableId, kind: 'dedupe', state: 'succeeded', id: { not: run.id } } });
  });
}
