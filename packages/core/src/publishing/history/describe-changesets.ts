import { groupBy } from '@emend/table';
import { mayQuoteHidden } from '../../access/withheld';
import { readHiddenSteps } from '../../ledger/hidden-versions';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { whereStanding } from '../../platform/table/in-force';

const WITHHELD_SUMMARY = 'A change that may involve a column hidden from you';
const BYTES_PER_COUNT = 100;

type Counts = { columnId: number; cellCount: number }[];

/** How many cells of each column these changesets decided. Counting a million takes a while, so it is done once. */
async function readCellCounts({ db, cache }: Services, tableId: string, versions: readonly number[]) {
  const keyOf = (version: number) => `cell-counts/${tableId}/${version}`;
  const counts = new Map(versions.map((version) => [version, cache.get<Counts>(keyOf(version))]));
  const missing = versions.filter((version) => !counts.get(version));
  const counted = await db.decision.groupBy({
    by: ['version', 'columnId'],
    where: { tableId, version: { in: missing } },
    _count: true,
  });
  const byVersion = groupBy(counted, ({ version }) => version);
  for (const version of missing) {
    const own = (byVersion.get(version) ?? []).map(({ columnId, _count }) => ({
      columnId,
      cellCount: _count,
    }));
    cache.set(keyOf(version), own, BYTES_PER_COUNT * (1 + own.length));
    counts.set(version, own);
  }
  return (version: number) => counts.get(version) as Counts;
}

/** Who made each of these changesets, when and why, less what is not for the person asking. By version, newest first. */
export async function describeChangesets(services: Services, table: TableHead, versions: readonly number[]) {
  const changesets = await services.db.changeset.findMany({
    where: { tableId: table.id, version: { in: [...new Set(versions)] } },
    orderBy: { version: 'desc' },
    include: {
      author: true,
      undos: { where: whereStanding(), include: { author: true } },
      undone: { include: { undone: true } },
    },
  });
  const countsOf = await readCellCounts(
    services,
    table.id,
    changesets.map(({ version }) => version),
  );
  const isHidden = ({ columnId }: Counts[number]) => table.hiddenColumns.some(({ id }) => id === columnId);
  const abouts = changesets.map(({ version, undone }) => undone?.undoes ?? undone?.version ?? version);
  const hiddenSteps = await readHiddenSteps(services.db, table, abouts);
  const described = changesets.map((changeset) => {
    const { version, kind, role, author, createdAt, undone } = changeset;
    const undoneBy = changeset.undos.at(0) ?? null;
    const about = undone?.undone ?? undone ?? changeset;
    const touchesHidden = countsOf(version).some(isHidden);
    const isWithheld =
      (touchesHidden && about.kind !== 'label' && about.kind !== 'import') ||
      hiddenSteps.includes(about.version) ||
      (about.kind === 'review' && mayQuoteHidden(table, about.version)) ||
      (about.kind === 'settings' && table.hiddenColumns.length > 0);
    // A file or a step has decisions only in the cells that had some before, which says little of what it changed.
    const seen =
      about.kind === 'import' || about.kind === 'step'
        ? []
        : countsOf(version).filter((count) => !isHidden(count));
    return {
      version,
      kind,
      role,
      authorId: author.id,
      author: author.name,
      summary: isWithheld ? WITHHELD_SUMMARY : changeset.summary,
      note: isWithheld ? null : changeset.note,
      at: createdAt.toISOString(),
      cellCount: seen.reduce((sum, { cellCount }) => sum + cellCount, 0),
      /** It is a step, or the undo or redo of one. Those change cells with no decision, which `cellCount` leaves out. */
      isStep: about.kind === 'step',
      undoneBy: undoneBy && { version: undoneBy.version, author: undoneBy.author.name },
    };
  });
  return new Map(described.map((changeset) => [changeset.version, changeset]));
}

/** Looks up enough of these changesets to name one beside a cell or a version. They must exist. */
export async function readBylines(services: Services, table: TableHead, versions: readonly number[]) {
  const described = await describeChangesets(services, table, versions);
  return (version: number) => {
    const changeset = described.get(version);
    if (!changeset) throw new Error(`Version ${version} was not read`);
    return { version, summary: changeset.summary, author: changeset.author, at: changeset.at };
  };
}
