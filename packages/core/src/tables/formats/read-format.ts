import { createHash } from 'node:crypto';
import { type Column, columnOf, textsOf } from '@emend/table';
import {
  type ColumnFormat,
  type ColumnSettings,
  inferType,
  openFormat,
  type Sample,
  sampleOf,
  type TypeName,
} from '@emend/values';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows } from '../../ledger/snapshot/present-rows';
import type { Services } from '../../platform/services/services';
import type { ColumnHead, TableHead } from '../../platform/table/head';

const BYTES_PER_SAMPLE = 50_000;

/** By a column's codes, which stay the same object until it is edited or reloaded. */
const samples = new WeakMap<Uint32Array, { ids: Uint32Array; sample: Sample }>();

/** Of the rows that the file in force has, as a method is given them. */
async function readSample(services: Services, table: TableHead, { header }: ColumnHead, values: Column) {
  const { ids } = await readPresentRows(services, table);
  const { codes } = values;
  const present = () =>
    columnOf(
      textsOf(values),
      ids.map((row) => codes[row]),
    );
  const kept = samples.get(codes);
  if (kept?.ids === ids && kept.sample.header === header) return kept.sample;
  const sample = sampleOf(header, ids.length === codes.length ? values : present());
  samples.set(codes, { ids, sample });
  return sample;
}

export const readPresentSample = async (services: Services, table: TableHead, column: ColumnHead) =>
  readSample(services, table, column, (await readColumn(services, table, column.id)).current);

/** The sample that methods go by, which is of the imported values, and the type that they infer from it. */
export function readInferred(services: Services, table: TableHead, column: ColumnHead) {
  return services.cache.load(`inferred/${column.id}/${table.loadedAt}/${column.header}`, async () => {
    const sample = await readSample(
      services,
      table,
      column,
      await readImportedColumn(services, table, column.id),
    );
    return { value: { sample, type: await inferType(sample) }, bytes: BYTES_PER_SAMPLE };
  });
}

export const readType = async (services: Services, table: TableHead, column: ColumnHead): Promise<TypeName> =>
  column.settings.type ?? (await readInferred(services, table, column)).type;

interface OpenedFormat {
  /** The same whenever the format is. */
  readonly key: string;
  /** Text has none. */
  readonly format?: ColumnFormat;
  /** Why the style will not do. */
  readonly error?: string;
}

export function readFormat({ cache }: Services, sample: Sample, type: TypeName, style?: string) {
  const key = createHash('sha256')
    .update(JSON.stringify([sample, type, style]))
    .digest('base64');
  return cache.load<OpenedFormat>(`format/${key}`, async () => {
    try {
      return { value: { key, format: (await openFormat(type, sample, style))() }, bytes: BYTES_PER_SAMPLE };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return { value: { key, error: error.message }, bytes: error.message.length };
    }
  });
}

/** Each column's, for a method. A style that a later file's values cannot be written in is left out, and stops no run. */
export function readMethodSettings(services: Services, table: TableHead): Promise<ColumnSettings[]> {
  return Promise.all(
    table.columns.map(async (column) => {
      const { type, style } = column.settings;
      if (type === undefined || style === undefined) return column.settings;
      const { error } = await readFormat(
        services,
        (await readInferred(services, table, column)).sample,
        type,
        style,
      );
      return error ? { ...column.settings, style: undefined } : column.settings;
    }),
  );
}
