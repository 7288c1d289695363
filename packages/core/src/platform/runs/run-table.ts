import type { Run } from '../../generated/client';
import { datasetGone } from '../refusal';
import type { Services } from '../services/services';
import { atVersion, oldestFirst, readHead, type TableHead } from '../table/head';

/** A claimed run's table, with the version, method and seed that the run pinned. */
export async function readRunTable(
  { db }: Services,
  { tableId, version, method, seed }: Run,
): Promise<TableHead> {
  if (tableId === null || version === null || method === null || seed === null) {
    throw new Error('This run has not been claimed on a table');
  }
  const head = await readHead(db, tableId);
  if (!head) throw datasetGone();
  const table = atVersion(head, version);
  return { ...table, columns: oldestFirst(table.columns), method, seed };
}
