import { setImmediate } from 'node:timers/promises';
import {
  chooseAxis,
  countBins,
  countOccurring,
  type IndexedColumn,
  type Mask,
  plainRuler,
  type Ruler,
  rankCodes,
  SCALES,
  testValues,
  withCounts,
} from '@emend/table/explore';
import { z } from 'zod';
import type { Services } from '../../platform/services/services';
import { columnOf, type TableHead } from '../../platform/table/head';
import { defineUseCase } from '../../platform/use-case';
import { readType } from '../../tables/formats/read-format';
import { readRuler } from '../../tables/formats/read-ruler';
import { authoriseView, tableFields } from './authorise-view';
import { readPresentMask } from './read-view';
import { readIndexedColumn } from './shown-column';

const MAX_BINS = 24;
const COMMONEST = 5;

async function profile(column: IndexedColumn, present: Mask, rulers: readonly Ruler[]) {
  const { dictionary } = column;
  const filled = present.without(await testValues(column, { kind: 'blank' }));
  const axis = chooseAxis(column, filled, rulers, MAX_BINS);
  // Other requests are answered between one column and the next.
  await setImmediate();
  return withCounts(column, filled, async (counts) => {
    const bars = axis
      ? countBins(counts, await dictionary.measures(axis.ruler), axis).bins.map(({ count }) => count)
      : rankCodes(counts, 'commonest', COMMONEST).map((code) => counts[code]);
    return { filled: filled.count(), distinct: countOccurring(counts), axis, bars };
  });
}

/** By the column's codes, which stay the same object until it is edited or reloaded. */
const profiles = new WeakMap<Uint32Array, { key: string; made: ReturnType<typeof profile> }>();

/** Of the whole column, whatever the view. */
export async function readProfile(services: Services, table: TableHead, columnId: number) {
  const column = await readIndexedColumn(services, table, columnId);
  const mask = await readPresentMask(services, table);
  const ruler = await readRuler(services, table, columnId);
  // A column that is too mixed to have a type may still be half numbers, unless a person has said what it is.
  const rulers = ruler ? [ruler] : columnOf(table, columnId).settings.type ? [] : SCALES.map(plainRuler);
  const [kept, key] = [profiles.get(column.codes), rulers.map((own) => own.key).join()];
  const known = kept?.key === key ? kept : { key, made: profile(column, mask, rulers) };
  profiles.set(column.codes, known);
  return known.made;
}

/** For the grid's headers. `bars` are a histogram if the column has a scale, and else its commonest values' counts. */
export const getProfiles = defineUseCase(z.object(tableFields), async (context, input) => {
  const table = await authoriseView(context, input);
  // Loaded together, and then profiled in turn.
  await Promise.all(table.columns.map(({ id }) => readIndexedColumn(context, table, id)));
  const columns = [];
  for (const column of table.columns) {
    const { id } = column;
    const { axis, filled, ...rest } = await readProfile(context, table, id);
    columns.push({
      id,
      mode: column.settings.mode,
      type: await readType(context, table, column),
      scale: axis?.ruler.scale ?? null,
      filled,
      blank: table.rowCount - filled,
      ...rest,
    });
  }
  return columns;
});
