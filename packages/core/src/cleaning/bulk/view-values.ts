import { createHash } from 'node:crypto';
import { FixError, type ValueCounts } from '@emend/fixes';
import { textsOf } from '@emend/table';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { Refusal } from '../../platform/refusal';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import type { View } from '../../platform/table/view';
import { readViewRows } from '../explore/read-view';

/** The view's rows in ascending order, and a key to cache what is worked out from their cells. */
export async function readScope(services: Services, table: TableHead, view: View) {
  const rows = await readViewRows(services, table, { ...view, sort: undefined });
  return { table, rows, key: `${table.version}/${createHash('sha256').update(rows).digest('base64')}` };
}

export type Scope = Awaited<ReturnType<typeof readScope>>;

/** The column, and how many of the scope's rows hold each of its codes. */
export async function readCodeCounts(services: Services, { table, rows }: Scope, columnId: number) {
  const { current } = await readColumn(services, table, columnOf(table, columnId).id);
  const [texts, codes] = [textsOf(current), current.codes];
  const counts = new Uint32Array(texts.length);
  for (let place = 0; place < rows.length; place++) counts[codes[rows[place]]]++;
  return { texts, codes, counts };
}

export async function readValueCounts(
  services: Services,
  scope: Scope,
  columnId: number,
): Promise<ValueCounts> {
  const { texts, counts } = await readCodeCounts(services, scope, columnId);
  const byValue = new Map<string, number>();
  counts.forEach((count, code) => {
    if (count > 0) byValue.set(texts.at(code), count);
  });
  return byValue;
}

export function refuseFixError(error: unknown): never {
  throw error instanceof FixError ? new Refusal('invalid', error.message) : error;
}
