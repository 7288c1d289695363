import { groupBy, valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { mayQuoteHidden } from '../../access/withheld';
import { type ColumnSnapshot, readColumns } from '../../ledger/snapshot/column-snapshot';
import { CHANGED } from '../../ledger/snapshot/marks';
import { preview } from '../../plain-words';
import { areLarge, heavyWork, offload } from '../../platform/runs/heavy-work';
import type { TableHead } from '../../platform/table/head';
import { liveLoads } from '../../platform/table/loads';
import { defineUseCase, field } from '../../platform/use-case';

const MAX_KINDS = 100;
const EXAMPLES = 3;

/** The fixes that stand, and those in rows that have left, by kind: a program's pattern, or else the very same change. */
function fixesByKind({ imported, present, decided, departed }: ColumnSnapshot, table: TableHead) {
  const fixes = [...decided.marked(CHANGED), ...departed.marked(CHANGED)].flatMap(
    ([row, { value: after, write }]) => {
      const before = valueAt(imported, row);
      if (!write) return [];
      const pattern = mayQuoteHidden(table, write.repairVersion ?? write.version) ? null : write.pattern;
      // A repair by the recipe was first made when its step was.
      const since = Math.min(write.version, ...(write.carriedFrom ?? []));
      return { row, before, after, pattern, since, version: write.version, isPresent: present[row] === 1 };
    },
  );
  const kinds = [
    ...groupBy(fixes, ({ pattern, before, after }) => JSON.stringify(pattern ?? [before, after])).values(),
  ];
  const isStray = (kind: typeof fixes) => kind.length === 1 && kind[0].pattern === null;
  // One line for each would bury the rest.
  const strays = kinds
    .filter(isStray)
    .flat()
    .filter(({ version }) => version < table.load.version);
  return [...kinds.filter((kind) => !isStray(kind)), strays];
}

export const findingRecurring = heavyWork('list-recurring', async (services, table: TableHead) => {
  const snapshots = await readColumns(services, table);
  const kinds = table.columns.flatMap(({ id: columnId, title }, position) =>
    fixesByKind(snapshots[position], table).flatMap((fixes) => {
      const first = fixes.reduce((least, { since }) => Math.min(least, since), Number.POSITIVE_INFINITY);
      const cells = fixes.filter(({ isPresent }) => isPresent);
      if (first > table.load.version || cells.length === 0) return [];
      const changes = [...groupBy(cells, ({ before, after }) => JSON.stringify([before, after])).values()];
      return {
        columnId,
        title,
        first,
        pattern: fixes[0].pattern,
        cellCount: cells.length,
        /** The rest were found afresh in this file. */
        carriedCount: cells.filter(({ version }) => version < table.load.version).length,
        examples: changes
          .sort((a, b) => b.length - a.length)
          .slice(0, EXAMPLES)
          .map(([{ row, before, after }]) => ({ row, before: preview(before), after: preview(after) })),
      };
    }),
  );
  const shown = kinds.sort((a, b) => b.cellCount - a.cellCount).slice(0, MAX_KINDS);
  const changesets = await services.db.changeset.findMany({
    where: { tableId: table.id, version: { in: shown.map(({ first }) => first) } },
  });
  const times = new Map(changesets.map(({ version, createdAt }) => [version, createdAt.toISOString()]));
  return {
    kindCount: kinds.length,
    cellCount: kinds.reduce((sum, { cellCount }) => sum + cellCount, 0),
    kinds: shown.map(({ first, ...kind }) => ({
      ...kind,
      firstFixedAt: times.get(first) as string,
      /** How many files have been loaded since then. */
      fileCount: liveLoads(table.loads, table.version).filter(({ version }) => version > first).length,
    })),
  };
});

/** The errors that were fixed before the file in force came, and that it has again. The commonest come first. */
export const listRecurring = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { table } = await authorise(context, tableId, 'browse');
  return offload(context, findingRecurring, areLarge([table]), table);
});
