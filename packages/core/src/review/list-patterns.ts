import { z } from 'zod';
import { authorise } from '../access/authorise';
import { readColumnViews } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { defineUseCase, field } from '../use-case';

/** The open proposals, grouped into what one look can judge. Those that would repair most come first. */
export const listPatterns = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { table } = await authorise(context, tableId, 'browse');
  const runId = await latestCleanRunId(context, table);
  const views = await readColumnViews(context, table, runId);
  const patterns = table.columns.flatMap(({ id: columnId, title: columnTitle }, position) => {
    const totals = new Map<string, { cellCount: number; expected: number }>();
    const { proposals } = views[position].findings;
    for (const place of views[position].summary().openPlaces) {
      const pattern = proposals.field('pattern', place);
      const total = totals.get(pattern) ?? { cellCount: 0, expected: 0 };
      if (total.cellCount++ === 0) totals.set(pattern, total);
      total.expected += proposals.field('confidence', place);
    }
    return [...totals].map(([pattern, { cellCount, expected }]) => ({
      columnId,
      columnTitle,
      pattern,
      cellCount,
      confidence: expected / cellCount,
    }));
  });
  patterns.sort((a, b) => b.cellCount * b.confidence - a.cellCount * a.confidence);
  return { runId, version: table.version, patterns };
});
