import * as useCases from '../use-cases';
import type { TestTable } from './test-table';

type Request = Parameters<typeof useCases.previewFix>[1];

/** Previews a bulk fix and applies it, but for the values that are `unticked`. */
export async function fixInBulk(
  table: TestTable,
  column: number | null,
  fix: Request['fix'],
  { unticked = [], view }: { unticked?: string[]; view?: Request['view'] } = {},
) {
  const columnId = column === null ? null : table.columnIds[column];
  const request = { ...(await table.write()), columnId, fix, view, limit: 500 };
  const { groups } = await useCases.previewFix(table.person, request);
  const except = groups.filter(({ before }) => unticked.includes(before)).map(({ key }) => key);
  const { digest } = await useCases.previewFix(table.person, { ...request, except });
  return useCases.applyFix(table.person, { ...request, except, digest });
}
