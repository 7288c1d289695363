import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { checkPresent } from '../../ledger/snapshot/present-rows';
import { preview } from '../../plain-words';
import { summariseRun } from '../../platform/runs/run-summary';
import { defineUseCase, field } from '../../platform/use-case';
import { rowPair } from './answer-pair';
import { readLinks } from './links';
import { answersFor, readMatches } from './matches';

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
    const [found, links, snapshots] = await Promise.all([
      readMatches(db, tableId),
      readLinks(context, table),
      readColumns(context, table),
    ]);
    const show = (rows: readonly number[]) =>
      rows.map((row) => ({ row, values: snapshots.map(({ current }) => preview(valueAt(current, row))) }));
    const matches = (found?.matches ?? [])
      .filter(({ rows }) => !links.answerOn(rows))
      .sort((a, b) => a.probability - b.probability);
    const question =
      pair ??
      [...(found?.questions ?? []), ...matches.map(({ rows }) => rows)].find((rows) => !links.answerOn(rows));
    const groups = links.groups(snapshots[0].present);
    return {
      run: run && summariseRun(run),
      foundAt: found?.version ?? null,
      answerCount: answersFor(links).length,
      question: question ? show(question) : null,
      /** What has been said of that pair. */
      answer: question ? links.answerOn(question) : null,
      matchCount: matches.length,
      matches: matches.slice(0, limit).map(({ rows, probability, reason }) => ({
        rows: show(rows),
        probability,
        // It says how each column compares, hidden or not.
        reason: table.hiddenColumns.length === 0 ? reason : null,
      })),
      groupCount: groups.length,
      groups: groups.slice(0, limit).map(show),
    };
  },
);
