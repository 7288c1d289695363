import type { Doubt } from '@emend/table';
import { Refusal } from '../refusal';
import type { Services } from '../services/services';
import { FindingList } from './finding-list';
import { type StoredFindings, unpackFindings } from './packing';

/** A run's findings for one column. */
export interface FindingsByRow extends StoredFindings {
  readonly doubts: readonly Doubt[];
  /** The table's, when they were made. */
  readonly version: number;
}

const BYTES_PER_FINDING = 150;
export const NO_FINDINGS: FindingsByRow = {
  flags: new FindingList(),
  proposals: new FindingList(),
  doubts: [],
  version: 0,
};

/** Of those that read the file in force. */
export async function latestCleanRunId({ db }: Services, tableId: string): Promise<string | null> {
  const [run] = await db.$queryRaw<{ id: string }[]>`
    SELECT r.id::text FROM "Run" r JOIN "Table" t ON t.id = r."tableId"
    WHERE t.id = ${tableId}::uuid AND kind = 'clean' AND state = 'succeeded' AND r.version >= t."loadedAt"
    ORDER BY r."createdAt" DESC LIMIT 1`;
  return run?.id ?? null;
}

export async function readFindings(
  { db, cache }: Services,
  runId: string | null,
  columnId: number,
): Promise<FindingsByRow> {
  if (runId === null) return NO_FINDINGS;
  return cache.load(`findings/${runId}/${columnId}`, async () => {
    const stored = await db.findings.findUnique({
      where: { runId_columnId: { runId, columnId } },
      include: { run: true },
    });
    if (!stored) throw new Refusal('conflict', 'Newer proposals have replaced these. Please look again.');
    const { doubts = [], ...findings } = await unpackFindings(stored.bytes);
    return {
      value: { ...findings, doubts, version: stored.run.version ?? 0 },
      bytes: BYTES_PER_FINDING * (findings.flags.rows.length + findings.proposals.rows.length),
    };
  });
}
