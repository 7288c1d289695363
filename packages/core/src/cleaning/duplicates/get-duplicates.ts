import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { checkPresent } from '../../ledger/snapshot/present-rows';
import { preview } from '../../plain-words';
import { summariseRun } from '../../platform/runs/run-summary';
import { defineUseCase, field } from '../../platform/use-case';
import { rowPair } from './answer-pair';
import { readDuplicates } from './list-duplicates';
import { answersFor } from './matches';

const PAGE_SIZE = 25;

/** The next pair to judge, the finder's open matches, least sure first, and the groups that are linked. */
export const getDuplicates = defineUseCase(
  z.object({
    tableId: field.id,
    limit: z.int().min(1).max(1000).default(PAGE_SIZE),
    /** The pair to ask about, in place of the finder's next. */
    pair: rowPair.optional(),
  }),
  async (context, { tableId, limit, pair }) => {
    const { db } = context;
    const { table } = await authorise(context, tableId, 'link');
    for (const row of pair ?? []) await checkPresent(context, table, row);
    // Before the matches, so that a run which ends in between is not shown as done with stale ones.
    const run = await db.run.findFirst({ where: { tableId, kind: 'dedupe' }, orderBy: { id: 'desc' } });
    const [{ foundAt, next, links, matches, groups }, snapshots] = await Promise.all([
      readDuplicates(context, table),
      readColumns(context, table),
    ]);
    const show = (rows: readonly number[]) =>
      rows.map((row) => ({ row, values: snapshots.map(({ current }) => preview(valueAt(current, row))) }));
    const question = pair ?? next;
    return {
      run: run && summariseRun(run),
      foundAt,
      answerCount: answersFor(links).length,
      question: question ? show(question) : null,
      /** What has been said of that pair. */
      answer: question ? links.answerOn(question) : null,
      matchCount: matches.length,
      matches: matches.slice(0, limit).map((match) => ({ ...match, rows: show(match.rows) })),
      groupCount: groups.length,
      groups: groups.slice(0, limit).map(show),
    };
  },
);
