import { counted, figure } from '@emend/text/words';
import type { Comparison } from '../../tables/reload/comparison';
import type { Settings } from './settings';

export const isUnchanged = ({ rows, drift }: Comparison): boolean =>
  rows.added + rows.changed + rows.removed === 0 &&
  !drift.some(({ kind }) => kind === 'newColumn' || kind === 'missingColumn');

/** Why a person should see the load first, in words that name no column. */
export function pastLimits(comparison: Comparison, columnCount: number, settings: Settings): string[] {
  const { rows, changedCells, decided, drift } = comparison;
  const { maxRemovedPercent, maxChangedPercent } = settings;
  const staying = rows.same + rows.changed;
  const missing = drift.filter(({ kind }) => kind === 'missingColumn').length;
  // Our own repairs, once they have been written back, are no surprise.
  const changed = changedCells.reduce((sum, { count }) => sum + count, 0) - decided.mended;
  const over = (count: number, all: number, limit: number, what: string) =>
    100 * count > limit * all
      ? `${what}: ${figure(count)} of ${figure(all)}, over the limit of ${limit}%.`
      : [];
  return [
    missing > 0 ? `The source lacks ${counted(missing, 'column')}.` : [],
    over(rows.removed, staying + rows.removed, maxRemovedPercent, 'Rows gone'),
    over(changed, staying * columnCount, maxChangedPercent, 'Cells changed'),
  ].flat();
}
