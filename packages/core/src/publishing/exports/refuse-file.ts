import type { FileError } from '@emend/formats';
import { counted, figure } from '@emend/text/words';
import { preview } from '../../plain-words';
import { Refusal } from '../../platform/refusal';
import type { TableHead } from '../../platform/table/head';

/**
 * Why a format cannot hold these rows. Cells are named as the grid names them, and the refusal's field is the
 * option that settles it.
 */
export function refuseFile(
  { message, misfits, setting }: FileError,
  table: TableHead,
  rows: Uint32Array,
): Refusal {
  const isOfEncoding = setting === 'encoding';
  if (!misfits) {
    const instead = setting === 'quoting' ? ' Exact CSV has them.' : '';
    return new Refusal('invalid', message + instead, {}, isOfEncoding ? 'asUtf8' : undefined);
  }
  const { count, cells } = misfits;
  const named = cells.map(({ row, column, value, type }) => {
    const place = `row ${figure(rows[row] + 1)} of “${preview(table.columns[column].title)}”`;
    return `“${preview(value)}” in ${place}${isOfEncoding ? '' : `, which holds ${type}`}`;
  });
  if (count > cells.length) named.push(`and ${figure(count - cells.length)} more`);
  const [obstacle, remedy] = isOfEncoding
    ? [cells[0].type, 'asUtf8']
    : ['the column’s type', 'misfitsAsText'];
  const words = `${counted(count, 'cell')} cannot be written in ${obstacle}: ${named.join('; ')}.`;
  return new Refusal('invalid', words, {}, remedy);
}
