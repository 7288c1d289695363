import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readColumns } from '../../ledger/snapshot/column-snapshot';
import { preview } from '../../plain-words';
import { summariseRun } from '../../platform/runs/run-summary';
import { defineUseCase, field } from '../../platform/use-case';
import { readLinks } from './links';
import { answersFor, isUndecided, readMatches } from './matches';

const PAGE_SIZE = 25;

/** The next pair to judge, the finder's open matches, least sure first, and the groups that are linked. */
export const getDuplicates = defineUseCase(
  z.object({ tableId: field.id, limit: z.int().min(1).max(1000).default(PAGE_SIZE) }),
  async (context, { tableId, limit }) => {
    const { db } = context;
    const { table } = await authorise(context, tableId, 'link');
    // Before the matches, so that a run which ends in between is not shown as done with stale ones.
    const run = await db.run.findFirst({ where: { tableId, kind: 'dedupe' }, orderBy: { id: 'desc' } });
    const [found, links, snapshots] = await Promise.all([
      readMatches(db, tableId),
      readLinks(context, table),
      readColumns(context, table),
    ]);
    const show = (rows: readonly number[]) =>
      rows.map((row) => ({ row, values: snapshots.map(({ current }) => preview(valueAt(current, row))) }));
    const answered = new Set(links.answers.map(({ row, otherRow }) => `${row},${otherRow}`));
    const matches = (found?.matches ?? [])
      .filter(({ rows }) => isUndecided(links, rows))
      .sort((a, b) => a.probability - b.probability);
    const question = [...(found?.questions ?? []), ...matches.map(({ rows }) => rows)].find(
      (rows) => !answered.has(`${rows}`) && isUndecided(links, rows),
    );
    const groups = links.groups(snapshots[0].present);
    return {
      run: run && summariseRun(run),
      foundAt: found?.version ?? null,
      answerCount: answersFor(links).length,
      question: question ? show(question) : null,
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
