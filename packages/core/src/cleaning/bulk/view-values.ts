import { createHash } from 'node:crypto';
import { FixError, type ValueCounts } from '@emend/fixes';
import { textsOf } from '@emend/table';
import { Mask } from '@emend/table/explore';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import type { View } from '../../platform/table/view';
import { readItemCounts } from '../explore/read-items';
import { readViewMask } from '../explore/read-view';

/**
 * The view's rows as a mask's words, and a key to cache what is worked out from their cells. It is read in the web
 * process, so that a worker fixes the very rows that the grid shows.
 */
export async function readScope(services: Services, table: TableHead, view: View) {
  const { words } = await readViewMask(services, table, view);
  return { table, words, key: `${table.version}/${createHash('sha256').update(words).digest('base64')}` };
}

export type Scope = Awaited<ReturnType<typeof readScope>>;

export function rowsOf({ table, words }: Pick<Scope, 'table' | 'words'>): Uint32Array {
  const mask = new Mask(table.rowIdCount);
  mask.words.set(words);
  return mask.rows();
}

/** The column, the scope's rows in ascending order, and how many of them hold each code. */
export async function readCodeCounts(services: Services, { table, words }: Scope, columnId: number) {
  const rows = rowsOf({ table, words });
  const { current } = await readColumn(services, table, columnOf(table, columnId).id);
  const [texts, codes] = [textsOf(current), current.codes];
  const counts = new Uint32Array(texts.length);
  for (let place = 0; place < rows.length; place++) counts[codes[rows[place]]]++;
  return { texts, codes, rows, counts };
}

export async function readValueCounts(
  services: Services,
  scope: Scope,
  columnId: number,
  separator?: string,
): Promise<ValueCounts> {
  const { texts, counts } = await readCodeCounts(services, scope, columnId);
  if (separator) return readItemCounts(texts, counts, separator);
  const byValue = new Map<string, number>();
  counts.forEach((count, code) => {
    if (count > 0) byValue.set(texts.at(code), count);
  });
  return byValue;
}

export function refuseFixError(error: unknown): never {
  throw error instanceof FixError ? new Refusal('invalid', error.message) : error;
}
