import { z } from 'zod';
import { previewChange } from '../../plain-words';
import { field } from '../../platform/use-case';
import { type ColumnDifferences, changedCells } from './differences';

export const versionField = z.int32().min(1, 'That version of the table does not exist.');

export const pageFields = { offset: field.index.default(0), limit: z.int().min(1).max(500).default(50) };

export function pageOfChanges(columns: readonly ColumnDifferences[], offset: number, limit: number) {
  const page = [];
  for (const { column, row, before, after } of changedCells(columns, offset)) {
    if (page.length === limit) break;
    page.push({ columnId: column.id, columnTitle: column.title, row, ...previewChange(before, after) });
  }
  return page;
}
