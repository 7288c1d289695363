import { groupBy } from '@emend/table';
import type { ColumnFormat, Sample, TypeName } from '@emend/values';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { preview } from '../../plain-words';
import type { Services } from '../../platform/services/services';
import { columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readFormat, readInferred } from '../../tables/formats/read-format';
import { formatFields, MAX_STYLE_LENGTH } from '../../tables/formats/set-column-format';
import { readHouseFormat } from './house-format';

const MAX_STYLES = 6;
const MAX_EXAMPLES = 6;
const MAX_UNREADABLE = 2;

const commonestFirst = ({ values }: Sample) => values.toSorted((a, b) => b.count - a.count);

/** A value for each style that the sample has, with the share of its readable rows that are in that style. */
async function listStyles(services: Services, sample: Sample, type: TypeName) {
  const { format: house } = await readFormat(services, sample, type);
  const styles: { example: string; share: number }[] = [];
  let unmet = commonestFirst(sample).filter(
    ({ text }) => text.length <= MAX_STYLE_LENGTH && house?.restyle(text),
  );
  // The commonest style leads, whichever value is commonest.
  let example = house?.example;
  for (let tries = 0; example && styles.length < MAX_STYLES && tries < 2 * MAX_STYLES; tries++) {
    const { format } = await readFormat(services, sample, type, example);
    if (format) styles.push({ example, share: format.share });
    unmet = unmet.filter(({ text }) => text !== example && format?.restyle(text)?.text !== text);
    example = unmet[0]?.text;
  }
  return styles.sort((a, b) => b.share - a.share);
}

/** What the format makes of a few values that differ in shape. Those that it would change come first. */
function listExamples(sample: Sample, format: ColumnFormat) {
  const shapes = groupBy(commonestFirst(sample), ({ text }) =>
    text.replace(/\p{L}+/gu, 'a').replace(/\d+/g, '9'),
  );
  const all = [...shapes.values()]
    .flatMap((values) =>
      values.map(({ text }, repeat) => ({ repeat, before: text, after: format.restyle(text)?.text ?? null })),
    )
    .sort((a, b) => Number(a.after === a.before) - Number(b.after === b.before) || a.repeat - b.repeat);
  const unreadable = all.filter(({ after }) => after === null).slice(0, MAX_UNREADABLE);
  return [
    ...all.filter(({ after }) => after !== null).slice(0, MAX_EXAMPLES - unreadable.length),
    ...unreadable,
  ].map(({ before, after }) => ({ before: preview(before), after: after && preview(after) }));
}

/** What a type and a style would make of a column's imported values. What is left out is inferred. */
export const previewFormat = defineUseCase(
  z.object({ tableId: field.id, columnId: field.index, ...formatFields }),
  async (context, { tableId, columnId, ...chosen }) => {
    const { table } = await authorise(context, tableId, 'browse');
    const column = columnOf(table, columnId);
    const { sample, type: inferredType } = await readInferred(context, table, column);
    const type = chosen.type ?? inferredType;
    const inferred = await readHouseFormat(context, table, column, type);
    const { format, error } =
      chosen.style === undefined ? inferred : await readFormat(context, sample, type, chosen.style);
    return {
      inferredType,
      type,
      /** The style that holds if none is chosen, as a value. Null for text, or a type that reads nothing here. */
      inferredStyle: inferred.format?.example || null,
      styles: await listStyles(context, sample, type),
      error: error ?? null,
      /** The share of the filled rows that the type can read, in a sample. */
      coverage: (format ?? inferred.format)?.coverage ?? null,
      examples: format ? listExamples(sample, format) : [],
    };
  },
);
