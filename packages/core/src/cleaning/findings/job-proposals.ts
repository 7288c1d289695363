import type { Proposal } from '@emend/table';
import { takeTurns } from '@emend/table/explore';
import type { Repair } from '../../generated/client';
import { readFactors } from '../../ledger/factor-sets';
import type { ColumnSnapshot } from '../../ledger/snapshot/column-snapshot';
import type { DecidedCells } from '../../ledger/snapshot/decided-cells';
import { PROPOSED } from '../../ledger/snapshot/marks';
import { unescapeText } from '../../platform/services/database';
import type { Services } from '../../platform/services/services';
import { allColumns, oldestFirst, type TableHead } from '../../platform/table/head';
import { isStepFactor } from '../../tables/steps/recipe-steps';
import { separateTidyings } from './separate-tidyings';

/** By row. */
export type JobProposals = ReadonlyMap<number, Proposal>;

type Shared = Pick<Repair, 'pattern' | 'isTidying' | 'factorSetId' | 'groupColumnIds'>;
type Own = [
  rows: number[],
  afters: string[],
  confidences: number[],
  reasons: string[],
  twinRows: (number | null)[],
];

const BYTES_PER_PROPOSAL = 400;
const CELLS_AT_ONCE = 500;

/** Those that one changeset made in a column. Their patterns are kept apart from the method's, as a job follows them up. */
export function readProposedAt({ db, cache }: Services, table: TableHead, columnId: number, version: number) {
  return cache.load<JobProposals>(`job-proposals/${columnId}/${version}/${table.loadedAt}`, async () => {
    // In groups, with what each has of its own as one text, which is several times quicker to read than as many records.
    const groups = await db.$queryRaw<(Shared & { own: string })[]>`
      SELECT pattern, "isTidying", "factorSetId", "groupColumnIds", json_build_array(
        array_agg(row), array_agg(after), array_agg(coalesce(confidence, 0)), array_agg(coalesce(reason, '')), array_agg("twinRow"))::text AS own
      FROM "Repair" WHERE "columnId" = ${columnId} AND version = ${version} GROUP BY 1, 2, 3, 4, row >> 12`;
    const factorsOf = await readFactors(db, groups);
    const columnIds = oldestFirst(allColumns(table)).map(({ id }) => id);
    const proposals = new Map<number, Proposal>();
    const giveWay = takeTurns();
    for (const group of groups) {
      const [{ isTidying, groupColumnIds }, factors] = [group, factorsOf(group)];
      const pattern = `${group.pattern}${factors.every(isStepFactor) ? '' : ' (in a job)'}`;
      const groupColumns = groupColumnIds?.length
        ? groupColumnIds.map((id) => columnIds.indexOf(id))
        : undefined;
      const [rows, afters, confidences, reasons, twinRows]: Own = JSON.parse(group.own);
      for (const [at, row] of rows.entries()) {
        const [after, reason] = [unescapeText(afters[at]), unescapeText(reasons[at])];
        const [confidence, twinRow] = [confidences[at], twinRows[at] ?? undefined];
        proposals.set(row, {
          row,
          after,
          confidence,
          reason,
          pattern,
          isTidying,
          factors,
          groupColumns,
          twinRow,
        });
      }
      await giveWay();
    }
    return { value: proposals, bytes: BYTES_PER_PROPOSAL * proposals.size };
  });
}

async function findSurest(
  services: Services,
  table: TableHead,
  columnId: number,
  decided: DecidedCells,
  since: number,
) {
  const giveWay = takeTurns();
  const byVersion = new Map<number, JobProposals>();
  const surest: Proposal[] = [];
  for (const [row, state] of decided.marked(PROPOSED)) {
    const [entry] = state.proposals
      .filter(({ version }) => version >= since)
      .sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
    if (!entry) continue;
    const made =
      byVersion.get(entry.version) ?? (await readProposedAt(services, table, columnId, entry.version));
    byVersion.set(entry.version, made);
    if (surest.push(made.get(row) as Proposal) % CELLS_AT_ONCE === 0) await giveWay();
  }
  return new Map(surest.map(separateTidyings(surest)).map((proposal) => [proposal.row, proposal]));
}

/** By a column's decisions, which stay one object while other columns are edited. Requests that come meanwhile wait for it. */
const known = new WeakMap<object, { since: number; proposals: Promise<JobProposals> }>();

/** For each cell, the surest of the open proposals that jobs have made since a version. */
export function readJobProposals(
  services: Services,
  table: TableHead,
  columnId: number,
  { decided }: Pick<ColumnSnapshot, 'decided'>,
  since: number,
): Promise<JobProposals> {
  const kept = known.get(decided);
  if (kept?.since === since) return kept.proposals;
  const proposals = findSurest(services, table, columnId, decided, since);
  known.set(decided, { since, proposals });
  proposals.catch(() => known.delete(decided));
  return proposals;
}
