import { z } from 'zod';
import { preview } from '../../plain-words';
import { field } from '../../platform/use-case';
import { type ColumnDifferences, changedCells } from './differences';

export const versionField = z.int32().min(1, 'That version of the table does not exist.');

export const pageFields = { offset: field.index.default(0), limit: z.int().min(1).max(500).default(50) };

const [MAX_SHARED_START, CONTEXT] = [100, 20];
const HALF_A_CHARACTER = /^\p{Surrogate}/u;

/** Both sides of a change, cut short for a list. Long values lose a start that they share, or it might be all that showed. */
export function previewChange(before: string, after: string) {
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  const cut = (value: string) =>
    preview(
      start <= MAX_SHARED_START ? value : `…${value.slice(start - CONTEXT).replace(HALF_A_CHARACTER, '')}`,
    );
  return { before: cut(before), after: cut(after) };
}

export function pageOfChanges(columns: readonly ColumnDifferences[], offset: number, limit: number) {
  const page = [];
  for (const { column, row, before, after } of changedCells(columns, offset)) {
    if (page.length === limit) break;
    page.push({ columnId: column.id, columnTitle: column.title, row, ...previewChange(before, after) });
  }
  return page;
}
