import type { SchemaElement, SchemaTree } from 'hyparquet';
import type { ColumnType } from '../reading';

/** What the stored values of a leaf of the schema stand for. `digits` are those of a second that a tick has. */
export type Meaning =
  | { kind: 'integer'; bits: number; isSigned: boolean }
  | { kind: 'decimal'; precision: number; scale: number }
  | { kind: 'time' | 'timestamp' | 'instant' | 'duration'; digits: number }
  | { kind: 'period'; frequency: string }
  | { kind: 'boolean' | 'float' | 'date' | 'interval' | 'uuid' | 'json' | 'text' | 'bytes' | 'other' };

/** A part of a schema, with what Parquet's own labels do not say. */
export interface Element extends SchemaElement {
  /** From Arrow's schema. */
  meaning?: Meaning;
  /** Read as version 0.1 did: a map's keys as they are stored, and a time past midnight with a date. */
  isFirstEdition?: boolean;
}

const DIGITS: Record<string, number> = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const NAMED = {
  DATE: 'date',
  INTERVAL: 'interval',
  UUID: 'uuid',
  JSON: 'json',
  FLOAT16: 'float',
  STRING: 'text',
  UTF8: 'text',
  ENUM: 'text',
  NULL: 'other',
  GEOMETRY: 'other',
  GEOGRAPHY: 'other',
} as const;

/** Newer files give a logical type, older ones a converted type, and many both. */
export function meaningOf(element: Element): Meaning {
  const { type, logical_type: logical, converted_type: converted, precision = 0, scale = 0 } = element;
  if (element.meaning) return element.meaning;
  const [oldLabel, detail] = (converted ?? '').split('_');
  const label = converted === 'INTERVAL' ? converted : (logical?.type ?? oldLabel);
  if (label in NAMED) return { kind: NAMED[label as keyof typeof NAMED] };
  if (label === 'DECIMAL') return { kind: 'decimal', precision, scale, ...logical };
  if (label === 'TIME' || label === 'TIMESTAMP') {
    const { unit, isAdjustedToUTC } =
      logical && 'unit' in logical ? logical : { unit: detail, isAdjustedToUTC: true };
    return {
      kind: label === 'TIME' ? 'time' : isAdjustedToUTC ? 'instant' : 'timestamp',
      digits: DIGITS[unit],
    };
  }
  if (logical?.type === 'INTEGER')
    return { kind: 'integer', bits: logical.bitWidth, isSigned: logical.isSigned };
  if (type === 'INT32' || type === 'INT64')
    return { kind: 'integer', bits: Number(detail ?? type.slice('INT'.length)), isSigned: label !== 'UINT' };
  if (type === 'INT96') return { kind: 'timestamp', digits: DIGITS.NANOS };
  if (type === 'FLOAT' || type === 'DOUBLE') return { kind: 'float' };
  return { kind: type === 'BOOLEAN' ? 'boolean' : 'bytes' };
}

export const isFlat = ({ children, element }: SchemaTree): boolean =>
  children.length === 0 && element.repetition_type !== 'REPEATED';

export function typeOf(field: SchemaTree): ColumnType {
  if (!isFlat(field)) return 'json';
  const { kind } = meaningOf(field.element);
  if (kind === 'interval') return 'duration';
  return kind === 'period' || kind === 'uuid' || kind === 'bytes' || kind === 'other' ? 'text' : kind;
}

export const unlabelled = (element: SchemaElement): SchemaElement => ({
  ...element,
  converted_type: undefined,
  logical_type: undefined,
});
