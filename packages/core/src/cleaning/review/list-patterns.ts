import { takeTurns } from '@emend/table/explore';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { preview } from '../../plain-words';
import { defineUseCase, field } from '../../platform/use-case';
import { readColumnViews } from '../findings/column-view';
import { patternTotals } from '../findings/pattern-totals';
import { latestCleanRunId } from '../findings/read-findings';
import { leftOut, tickedTidyings } from './left-out';

const listing = z.object({ tableId: field.id, except: leftOut });

/** The open proposals, grouped into what one look can judge. Tidyings come first, and then those that would repair most. */
export const listPatterns = defineUseCase(listing, async (context, { tableId, except }) => {
  const { table } = await authorise(context, tableId, 'browse');
  const runId = await latestCleanRunId(context, table);
  const views = await readColumnViews(context, table, runId);
  const giveWay = takeTurns();
  const patterns = [];
  const sureTidyings = [];
  for (const [position, { id: columnId, title: columnTitle, isProtected }] of table.columns.entries()) {
    const view = views[position];
    for (const { pattern, isTidying, cellCount, sureCount, expected } of patternTotals(
      view.summary().proposals,
    )) {
      const confidence = expected / cellCount;
      patterns.push({ columnId, columnTitle, pattern, isTidying, cellCount, sureCount, confidence });
    }
    await giveWay();
    const tidyings = tickedTidyings(view, columnId, except);
    if (tidyings.length > 0) {
      const example = {
        before: preview(view.valueAt(tidyings.rows[0])),
        after: preview(tidyings.afterAt(0)),
      };
      sureTidyings.push({ columnId, columnTitle, isProtected, cellCount: tidyings.length, example });
    }
    await giveWay();
  }
  patterns.sort(
    (a, b) =>
      Number(b.isTidying) - Number(a.isTidying) || b.cellCount * b.confidence - a.cellCount * a.confidence,
  );
  return { runId, version: table.version, patterns, sureTidyings };
});
