import { countCodes, isBlank, keepRows } from '@emend/table';
import { z } from 'zod';
import { readColumnView } from '../../cleaning/findings/column-view';
import { latestCleanRunId } from '../../cleaning/findings/read-findings';
import { type RulePlace, readOutcome } from '../../cleaning/rules/read-check';
import { authoriseRules, showsIn } from '../../cleaning/rules/visible-rules';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';
import { inForce } from '../../platform/table/in-force';
import { liveLoads } from '../../platform/table/loads';
import { defineUseCase, field } from '../../platform/use-case';
import { showComparison } from '../../tables/reload/show-comparison';
import { scopeSchema } from './scope';
import { sumOf } from './score';

const MAX_LOADS = 24;
const BYTES_PER_COUNT = 1000;

const idsOf = ({ columns }: TableHead) => columns.map(({ id }) => id);

export const countingBlanks = heavyWork('count-blanks', async (services, table: TableHead) => {
  const { ids } = await readPresentRows(services, table);
  let blanks = 0;
  for (const id of idsOf(table)) {
    const column = keepRows((await readColumn(services, table, id)).current, ids);
    const { values } = column;
    blanks += countCodes(column).reduce(
      (sum, count, code) => sum + (count > 0 && isBlank(values[code]) ? count : 0),
      0,
    );
  }
  return blanks;
});

const countBlanks = (services: Services, table: TableHead) =>
  services.cache.load(`blanks/${table.id}/${table.version}/${idsOf(table)}`, async () => ({
    value: { blankCount: await offload(services, countingBlanks, areLarge([table]), table) },
    bytes: BYTES_PER_COUNT,
  }));

/** The cells that were flagged, or repaired other than by the recipe, from a load until the next. */
async function countNeeded(services: Services, table: TableHead, from: number, until?: number) {
  const decided = await services.db.$queryRaw<{ columnId: number; rows: number[] }[]>`
    SELECT "columnId", array_agg(DISTINCT row) AS rows
    FROM "Decision" d JOIN "Changeset" c USING ("tableId", version)
    WHERE "tableId" = ${table.id}::uuid AND version BETWEEN ${from} AND ${until ? until - 1 : table.version}
      AND d.kind IN ('flagged', 'reported', 'proposed', 'applied') AND c.kind NOT IN ('step', 'undo')
      AND (c.kind <> 'import' OR d.kind <> 'applied') AND coalesce(cardinality("carriedFrom"), 0) = 0
      AND "columnId" = ANY (${[...idsOf(table), ...idsOf(atVersion(table, from))]}::int[]) AND ${inForce('d')}
    GROUP BY 1`;
  const cells = new Map(decided.map(({ columnId, rows }) => [columnId, new Set(rows)]));
  // The method's findings are no decisions, and are not kept for earlier loads.
  const runId = until ? null : await latestCleanRunId(services, table);
  for (const id of runId ? idsOf(table) : []) {
    const { flagged, proposed } = (await readColumnView(services, table, runId, id)).summary().rows;
    cells.set(id, new Set([...(cells.get(id) ?? []), ...flagged, ...proposed]));
  }
  return sumOf([...cells.values()], ({ size }) => size);
}

type Rules = Awaited<ReturnType<typeof authoriseRules>>['rules'];

/** Today's rules, so that loads can be compared. One on a column that the table did not have then is left out. */
async function checkRules(services: Services, place: RulePlace, rules: Rules) {
  const counts = [];
  for (const { definition, isRetired } of rules) {
    if (isRetired || !showsIn(place.tables, definition)) continue;
    counts.push((await readOutcome(services, place, definition)).counts);
  }
  return { ruleCount: counts.length, brokenCount: counts.filter((one) => one?.violatingRows !== 0).length };
}

/** A table's latest loads that have not been undone, oldest first, each as the recipe left it. */
export const getLoadQuality = defineUseCase(
  z.object({ tableId: field.id, from: scopeSchema.shape.from, to: scopeSchema.shape.to }),
  async (context, { tableId, from, to }) => {
    const { table, tables, rules } = await authoriseRules(context, tableId, 'oversee');
    const versions = liveLoads(table.loads, table.version).map(({ version }) => version);
    const imports = await context.db.import.findMany({
      where: { tableId, version: { in: versions }, changeset: { createdAt: { gte: from, lt: to } } },
      select: { version: true, comparison: true, changeset: { select: { createdAt: true } } },
      orderBy: { version: 'desc' },
      take: MAX_LOADS,
    });
    const ticks = await context.db.tick.findMany({
      where: { tableId, version: { in: imports.map(({ version }) => version) } },
      select: { version: true },
    });
    const loads = [];
    for (const { version, changeset, ...stored } of imports.reverse()) {
      const then = atVersion(table, version);
      const comparison = await showComparison(context.db, stored.comparison, table);
      const { fixedCount = 0, steps = [] } = comparison?.recipe ?? {};
      const place = { table: then, tables: tables.map((one) => (one === table ? then : one)) };
      loads.push({
        version,
        at: changeset.createdAt.toISOString(),
        isScheduled: ticks.some((tick) => tick.version === version),
        rowCount: then.rowCount,
        cellCount: then.rowCount * then.columns.length,
        // The total takes in hidden columns.
        fixedCount: table.hiddenColumns.length > 0 ? sumOf(steps, (step) => step.fixedCount) : fixedCount,
        neededCount: await countNeeded(context, table, version, versions[versions.indexOf(version) + 1]),
        ...(await countBlanks(context, then)),
        ...(await checkRules(context, place, rules)),
        drift: comparison?.drift ?? [],
      });
    }
    return loads;
  },
);
