import { counted } from '@emend/text';
import { MAX_COLUMNS, MAX_VALUE_LENGTH } from './schema/fields';
import { StepError } from './step-error';

const MAX_ROWS = 10_000_000;

/** A table that is past a limit already may stay as large as it is. */
export function checkRowCount(before: number, after: number): void {
  if (after > Math.max(before, MAX_ROWS))
    throw new StepError(`This would make more than ${counted(MAX_ROWS, 'row')}.`);
}

export function checkColumnCount(before: number, after: number): void {
  if (after === 0) throw new StepError('A table must keep at least one column.');
  if (after > Math.max(before, MAX_COLUMNS))
    throw new StepError(`This would make more than ${counted(MAX_COLUMNS, 'column')}.`);
}

/** The items in one value. It refuses rather than flags, as the cells that they come from may be about to go. */
export function joinValues(items: readonly string[], separator: string): string {
  const length = items.reduce((sum, item) => sum + separator.length + item.length, -separator.length);
  if (items.length > 1 && length > MAX_VALUE_LENGTH)
    throw new StepError(`This would make a value longer than ${counted(MAX_VALUE_LENGTH, 'character')}.`);
  return items.join(separator);
}
