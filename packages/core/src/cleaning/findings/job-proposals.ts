import type { Proposal } from '@emend/table';
import { readFactors } from '../../ledger/factor-sets';
import type { ColumnSnapshot } from '../../ledger/snapshot/column-snapshot';
import { PROPOSED } from '../../ledger/snapshot/marks';
import type { Services } from '../../platform/services/services';
import { allColumns, oldestFirst, type TableHead } from '../../platform/table/head';
import { isStepFactor } from '../../tables/steps/recipe-steps';
import { separateTidyings } from './separate-tidyings';

/** By row. */
export type JobProposals = ReadonlyMap<number, Proposal>;

const BYTES_PER_PROPOSAL = 400;

/** Those that one changeset made in a column. Their patterns are kept apart from the method's, as a job follows them up. */
export function readProposedAt({ db, cache }: Services, table: TableHead, columnId: number, version: number) {
  return cache.load<JobProposals>(`job-proposals/${columnId}/${version}/${table.loadedAt}`, async () => {
    const repairs = await db.repair.findMany({ where: { tableId: table.id, version, columnId } });
    const factorsOf = await readFactors(db, repairs);
    const columnIds = oldestFirst(allColumns(table)).map(({ id }) => id);
    const proposals = repairs.map((repair) => ({
      row: repair.row,
      after: repair.after,
      confidence: repair.confidence ?? 0,
      reason: repair.reason ?? '',
      pattern: `${repair.pattern}${factorsOf(repair).every(isStepFactor) ? '' : ' (in a job)'}`,
      isTidying: repair.isTidying,
      factors: factorsOf(repair),
      groupColumns:
        repair.groupColumnIds.length > 0
          ? repair.groupColumnIds.map((id) => columnIds.indexOf(id))
          : undefined,
      twinRow: repair.twinRow ?? undefined,
    }));
    return {
      value: new Map(proposals.map((proposal) => [proposal.row, proposal])),
      bytes: BYTES_PER_PROPOSAL * proposals.length,
    };
  });
}

/** By a column's decisions, which stay one object while other columns are edited. */
const known = new WeakMap<object, { since: number; proposals: JobProposals }>();

/** For each cell, the surest of the open proposals that jobs have made since a version. */
export async function readJobProposals(
  services: Services,
  table: TableHead,
  columnId: number,
  { decided }: Pick<ColumnSnapshot, 'decided'>,
  since: number,
): Promise<JobProposals> {
  const kept = known.get(decided);
  if (kept?.since === since) return kept.proposals;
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
    surest.push(made.get(row) as Proposal);
  }
  const proposals = new Map(surest.map(separateTidyings(surest)).map((proposal) => [proposal.row, proposal]));
  known.set(decided, { since, proposals });
  return proposals;
}
