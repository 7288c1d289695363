import { setImmediate } from 'node:timers/promises';
import {
  chooseAxis,
  countBins,
  countWithin,
  type IndexedColumn,
  rankCodes,
  summariseCounts,
} from '@emend/table/explore';
import { z } from 'zod';
import { readPresentRows } from '../snapshot/present-rows';
import { defineUseCase } from '../use-case';
import { authoriseView, tableFields } from './authorise-view';
import { readIndexedColumn } from './shown-column';

const MAX_BINS = 24;
const COMMONEST = 5;

function profile(column: IndexedColumn, present: Uint8Array) {
  const { dictionary } = column;
  const counts = countWithin(column, present);
  const blanks = dictionary.blanks();
  const axis = chooseAxis(column, present, MAX_BINS);
  for (let code = 0; code < counts.length; code++) if (blanks[code]) counts[code] = 0;
  const { filled, distinct } = summariseCounts(counts, blanks);
  const bars = axis
    ? countBins(counts, dictionary.measures(axis.scale), axis).bins.map(({ count }) => count)
    : rankCodes(counts, 'commonest', COMMONEST).map((code) => counts[code]);
  return { filled, distinct, axis, bars };
}

/** By the column's codes, which stay the same object until it is edited or reloaded. */
const profiles = new WeakMap<Uint32Array, ReturnType<typeof profile>>();

/** Of the whole column, whatever the view. */
export function profileOf(column: IndexedColumn, present: Uint8Array) {
  const known = profiles.get(column.codes) ?? profile(column, present);
  profiles.set(column.codes, known);
  return known;
}

/** For the grid's headers. `bars` are a histogram if the column has a scale, and else its commonest values' counts. */
export const getProfiles = defineUseCase(z.object(tableFields), async (context, input) => {
  const table = await authoriseView(context, input);
  const { mask } = await readPresentRows(context, table);
  const columns = [];
  for (const { id } of table.columns) {
    const { axis, filled, ...rest } = profileOf(await readIndexedColumn(context, table, id), mask);
    columns.push({ id, scale: axis?.scale ?? null, filled, blank: table.rowCount - filled, ...rest });
    // Other requests are answered between one column and the next.
    await setImmediate();
  }
  return columns;
});
