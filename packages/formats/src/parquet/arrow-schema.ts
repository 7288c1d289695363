import {
  type DataType,
  type Field,
  field,
  type Schema,
  Table,
  Type,
  tableFromIPC,
  tableToIPC,
  utf8,
} from '@uwdata/flechette';
import type { FileMetaData } from 'hyparquet';
import { type Element, type Meaning, meaningOf } from './meaning';
import { periodsOf } from './periods';

/** Under this key, writers that are built on Arrow say what Parquet has no label for. */
export const ARROW_KEY = 'ARROW:schema';

/** A schema that cannot be decoded is passed over: the file is whole without it. */
function arrowSchemaOf({ key_value_metadata }: FileMetaData): Schema | undefined {
  const text = key_value_metadata?.find(({ key }) => key === ARROW_KEY)?.value;
  try {
    return text ? tableFromIPC(new Uint8Array(Buffer.from(text, 'base64'))).schema : undefined;
  } catch {
    return undefined;
  }
}

/** The schema, with the durations and periods that are stored as bare integers marked, at any depth. */
export function withArrowMeanings(metadata: FileMetaData): Element[] {
  const leaves = metadata.schema.filter(({ type }) => type);
  const fields = arrowSchemaOf(metadata)?.fields.flatMap(leavesOf);
  if (fields?.length !== leaves.length) return metadata.schema;
  const meanings = new Map(leaves.map((leaf, index) => [leaf, meaningInArrow(fields[index])]));
  return metadata.schema.map((element) =>
    meaningOf(element).kind === 'integer' ? { ...element, meaning: meanings.get(element) } : element,
  );
}

const valuesOf = (type: DataType): DataType => (type.typeId === Type.Dictionary ? type.dictionary : type);

function leavesOf(parent: Field): Field[] {
  const type = valuesOf(parent.type);
  return 'children' in type ? type.children.flatMap(leavesOf) : [{ ...parent, type }];
}

function meaningInArrow({ type, metadata }: Field): Meaning | undefined {
  // The units are numbered from seconds to nanoseconds.
  if (type.typeId === Type.Duration) return { kind: 'duration', digits: 3 * type.unit };
  if (metadata?.get('ARROW:extension:name') !== 'pandas.period') return undefined;
  const frequency = /"freq":\s*"([^"]*)"/.exec(metadata.get('ARROW:extension:metadata') ?? '')?.[1] ?? '';
  return periodsOf(frequency) && { kind: 'period', frequency };
}

interface Categories {
  /** Whether they have an order, as low, middle and high do. */
  readonly areRanked: boolean;
  /** The only ones allowed, in an enum of Polars. */
  readonly only?: readonly string[];
}

/** Nothing if the column is not one of categories. */
export function categoriesOf(metadata: FileMetaData, column: string): Categories | undefined {
  const { type, metadata: notes } = arrowSchemaOf(metadata)?.fields.find(({ name }) => name === column) ?? {};
  if (type?.typeId !== Type.Dictionary) return undefined;
  const listed = notes?.get('_PL_ENUM_VALUES2');
  return { areRanked: type.ordered, only: listed === undefined ? undefined : enumValues(listed) };
}

/** Each follows its length in bytes and a semicolon. */
function enumValues(listed: string): string[] {
  const values = [];
  for (let rest = Buffer.from(listed); rest.includes(';'); ) {
    const start = rest.indexOf(';') + 1;
    const end = start + Math.max(0, Number(rest.toString('latin1', 0, start - 1)) || 0);
    values.push(rest.toString('utf8', start, end));
    rest = rest.subarray(end);
  }
  return values;
}

/** A column of a new file, and its name in the old one if it has kept its type. Otherwise it is text. */
export interface KeptColumn {
  readonly name: string;
  readonly was?: string;
}

/** Arrow's schema for just these columns. */
export function arrowSchemaFor(metadata: FileMetaData, columns: readonly KeptColumn[], pandas?: string) {
  const schema = arrowSchemaOf(metadata);
  if (!schema) return undefined;
  const fields = columns.map(({ name, was }) => ({
    ...(schema.fields.find((each) => each.name === was) ?? field(name, utf8())),
    name,
  }));
  const table = new Table({ fields, metadata: pandas ? new Map([['pandas', pandas]]) : null }, []);
  return Buffer.from(tableToIPC(table, { format: 'stream' }) ?? []).toString('base64');
}
