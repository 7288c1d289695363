import { isBlank, SURE } from '@emend/table';
import { tidySpaces } from '@emend/text';
import {
  type FormatFinder,
  memoWeakly,
  openFormat,
  type Sample,
  TYPE_TITLES,
  type TypeName,
} from '@emend/values';
import type { Failed } from './cells';
import type { StepOf } from './schema';
import { StepError } from './step-error';

/** Each example stands for this many rows, which is enough to settle whatever it shows. */
const ROWS_PER_EXAMPLE = 100;

/** In place of a sample of the column, so that a value is read the same way in any file and any chunk. */
const sampleLike = (examples: readonly string[]): Sample => ({
  header: '',
  values: examples.map((text) => ({ text: tidySpaces(text), count: ROWS_PER_EXAMPLE })),
});

/** Throws a StepError if the type cannot be written in the style. */
export async function open(
  type: TypeName,
  sample: Sample,
  style?: string,
  corrections?: Parameters<FormatFinder>[0],
) {
  try {
    return (await openFormat(type, sample, style))(corrections);
  } catch (error) {
    throw error instanceof RangeError ? new StepError(error.message) : error;
  }
}

/** Writes a value in the step's style. A blank stays as it is. */
export const restylerOf = memoWeakly(async ({ type, style, readsLike = style }: StepOf<'convert'>) => {
  const format = await open(type, sampleLike([readsLike]), style);
  const unread = { reason: `This cannot be read as the type “${TYPE_TITLES[type]}”.` };
  const doubtful = { reason: 'This can be read in more than one way.' };
  return (value: string): string | Failed => {
    if (isBlank(value)) return value;
    const restyled = format?.restyle(value);
    if (!restyled) return unread;
    return 1 - restyled.doubt >= SURE ? restyled.text : doubtful;
  };
});
