import { SURE } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { preview } from '../../plain-words';
import { defineUseCase, field } from '../../platform/use-case';
import { readColumnViews } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { leftOut, tickedTidyings } from './left-out';

const listing = z.object({ tableId: field.id, except: leftOut });

/** The open proposals, grouped into what one look can judge. Tidyings come first, and then those that would repair most. */
export const listPatterns = defineUseCase(listing, async (context, { tableId, except }) => {
  const { table } = await authorise(context, tableId, 'browse');
  const runId = await latestCleanRunId(context, table);
  const views = await readColumnViews(context, table, runId);
  const patterns = table.columns.flatMap(({ id: columnId, title: columnTitle }, position) => {
    const totals = new Map<
      string,
      { cellCount: number; sureCount: number; expected: number; isTidying: boolean }
    >();
    const { proposals } = views[position].summary();
    for (const place of proposals.rows.keys()) {
      const pattern = proposals.kindAt(place).pattern;
      const total = totals.get(pattern) ?? {
        cellCount: 0,
        sureCount: 0,
        expected: 0,
        isTidying: proposals.kindAt(place).isTidying === true,
      };
      if (total.cellCount++ === 0) totals.set(pattern, total);
      const confidence = proposals.confidences[place];
      total.expected += confidence;
      if (confidence >= SURE) total.sureCount++;
    }
    return [...totals].map(([pattern, { cellCount, sureCount, expected, isTidying }]) => ({
      columnId,
      columnTitle,
      pattern,
      isTidying,
      cellCount,
      sureCount,
      confidence: expected / cellCount,
    }));
  });
  patterns.sort(
    (a, b) =>
      Number(b.isTidying) - Number(a.isTidying) || b.cellCount * b.confidence - a.cellCount * a.confidence,
  );
  const sureTidyings = table.columns.flatMap(
    ({ id: columnId, title: columnTitle, isProtected }, position) => {
      const view = views[position];
      const tidyings = tickedTidyings(view, columnId, except);
      if (tidyings.rows.length === 0) return [];
      const { row, after } = tidyings.at(0);
      const example = { before: preview(view.valueAt(row)), after: preview(after) };
      return { columnId, columnTitle, isProtected, cellCount: tidyings.rows.length, example };
    },
  );
  return { runId, version: table.version, patterns, sureTidyings };
});
