import { isNull, tidySpaces, variantKey } from '@emend/text';
import type { ColumnFormat } from '@emend/values';

/** Whether a change only writes a value another way. `format` is the column's, if it has a type. */
export function keepsMeaning(format: ColumnFormat | undefined, before: string, after: string): boolean {
  if (tidySpaces(before) === tidySpaces(after) || format?.keepsMeaning(before, after)) return true;
  const isRead = (text: string) => format?.restyle(text) !== undefined;
  // "NA" may be Namibia, and "5 mW" is not "5 MW".
  if (isNull(before) || isNull(after)) return [before, after].every((text) => isNull(text) && !isRead(text));
  if (format?.scale && isRead(before)) return false;
  const key = variantKey(before);
  return key !== '' && key === variantKey(after);
}
