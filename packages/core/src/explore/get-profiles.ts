import { setImmediate } from 'node:timers/promises';
import {
  chooseAxis,
  countBins,
  countOccurring,
  type IndexedColumn,
  type Mask,
  rankCodes,
  testValues,
  withCounts,
} from '@emend/table/explore';
import { z } from 'zod';
import type { Services } from '../services/services';
import type { TableHead } from '../snapshot/head';
import { defineUseCase } from '../use-case';
import { authoriseView, tableFields } from './authorise-view';
import { readPresentMask } from './read-view';
import { readIndexedColumn } from './shown-column';

const MAX_BINS = 24;
const COMMONEST = 5;

async function profile(column: IndexedColumn, present: Mask) {
  const { dictionary } = column;
  const filled = present.without(await testValues(column, { kind: 'blank' }));
  const axis = chooseAxis(column, filled, MAX_BINS);
  // Other requests are answered between one column and the next.
  await setImmediate();
  return withCounts(column, filled, async (counts) => {
    const bars = axis
      ? countBins(counts, await dictionary.measures(axis.scale), axis).bins.map(({ count }) => count)
      : rankCodes(counts, 'commonest', COMMONEST).map((code) => counts[code]);
    return { filled: filled.count(), distinct: countOccurring(counts), axis, bars };
  });
}

/** By the column's codes, which stay the same object until it is edited or reloaded. */
const profiles = new WeakMap<Uint32Array, ReturnType<typeof profile>>();

/** Of the whole column, whatever the view. */
export async function readProfile(services: Services, table: TableHead, column: IndexedColumn) {
  const mask = await readPresentMask(services, table);
  const known = profiles.get(column.codes) ?? profile(column, mask);
  profiles.set(column.codes, known);
  return known;
}

/** For the grid's headers. `bars` are a histogram if the column has a scale, and else its commonest values' counts. */
export const getProfiles = defineUseCase(z.object(tableFields), async (context, input) => {
  const table = await authoriseView(context, input);
  const indexed = await Promise.all(table.columns.map(({ id }) => readIndexedColumn(context, table, id)));
  const columns = [];
  for (const [place, { id }] of table.columns.entries()) {
    const { axis, filled, ...rest } = await readProfile(context, table, indexed[place]);
    columns.push({ id, scale: axis?.scale ?? null, filled, blank: table.rowCount - filled, ...rest });
  }
  return columns;
});
