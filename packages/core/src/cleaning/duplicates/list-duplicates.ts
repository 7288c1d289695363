import { inTurns } from '@emend/table/explore';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readLinks } from './links';
import { readMatches } from './matches';

/** The finder's next question, its open matches, least sure first, and the groups that are linked. */
export async function readDuplicates(services: Services, table: TableHead) {
  const [found, links, { mask: present }] = await Promise.all([
    readMatches(services.db, table.id),
    readLinks(services, table),
    readPresentRows(services, table),
  ]);
  const isOpen = (rows: readonly [number, number]) =>
    rows.every((row) => present[row]) && !links.answerOn(rows);
  const all = found?.matches ?? [];
  const matches: { rows: readonly [number, number]; probability: number; reason: string | null }[] = [];
  await inTurns(0, all.length, (from, to) => {
    for (const match of all.slice(from, to)) {
      // A reason says how each column compares, hidden or not.
      if (isOpen(match.rows))
        matches.push(table.hiddenColumns.length === 0 ? match : { ...match, reason: null });
    }
  });
  const next = found?.questions.find(isOpen) ?? matches.at(0)?.rows;
  return { foundAt: found?.version ?? null, next, links, matches, groups: links.groups(present) };
}

/** All the open matches and linked groups, by their rows' ids. */
export const listDuplicates = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { table } = await authorise(context, tableId, 'link');
  const { foundAt, matches, groups } = await readDuplicates(context, table);
  return { foundAt, matches, groups };
});
