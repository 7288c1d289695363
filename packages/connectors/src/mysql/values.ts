import mysql, { type FieldPacket } from 'mysql2';
import type { Family, SourceColumn } from '../schema';
import type { Value } from '../types';

const FAMILIES: [RegExp, Family][] = [
  [/^((tiny|small|medium|big)?int|year|bit)\b/, 'integer'],
  [/^decimal/, 'decimal'],
  [/^(float|double)/, 'float'],
  [/^date$/, 'date'],
  [/^time\b/, 'time'],
  [/^datetime/, 'timestamp'],
  [/^timestamp/, 'instant'],
  [/^json/, 'json'],
  [/^uuid/, 'uuid'],
  [/^inet/, 'other'],
  [/^(\w*(binary|blob|point|linestring|polygon)|geom|vector)/, 'binary'],
];

export const familyOf = (type: string): Family =>
  FAMILIES.find(([pattern]) => pattern.test(type))?.[1] ?? 'text';

const { Types, Charsets } = mysql;
const [NOT_NULL, UNSIGNED] = [1, 32];
const NAMES = new Map([
  ...[Types.TINY, Types.SHORT, Types.INT24, Types.LONG, Types.LONGLONG].map(
    (type) => [type, 'bigint'] as const,
  ),
  [Types.YEAR, 'year'],
  [Types.BIT, 'bit(64)'],
  [Types.FLOAT, 'float'],
  [Types.DOUBLE, 'double'],
  [Types.NEWDECIMAL, 'decimal(65,?)'],
  [Types.DATE, 'date'],
  [Types.TIME, 'time(?)'],
  [Types.DATETIME, 'datetime(?)'],
  [Types.TIMESTAMP, 'timestamp(?)'],
  [Types.JSON, 'json'],
]);

/** A result's column. The protocol does not name its type, so this is one that holds the same values. */
export function columnOf({ name, columnType = 0, characterSet, decimals, flags }: FieldPacket): SourceColumn {
  const named = NAMES.get(columnType) ?? (characterSet === Charsets.BINARY ? 'longblob' : 'longtext');
  const sign = named === 'bigint' && Number(flags) & UNSIGNED ? ' unsigned' : '';
  const type = named.replace('?', `${Math.min(decimals, columnType === Types.NEWDECIMAL ? 30 : 6)}`) + sign;
  return { name, type, family: familyOf(type), isNullable: !(Number(flags) & NOT_NULL) };
}

/** The fewest digits that give the same four bytes. */
function singleFloat(value: number): string {
  for (let digits = 1; ; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
}

function speller({ columnType, decimals }: FieldPacket): (value: unknown) => string {
  if (columnType === Types.FLOAT) return (value) => singleFloat(value as number);
  if (columnType === Types.BIT)
    return (value) =>
      Buffer.isBuffer(value) ? BigInt(`0x0${value.toString('hex')}`).toString() : String(value);
  // The driver gives the fraction's zeros for some values only.
  const moment = (value: unknown) => (decimals ? String(value).replace(/(\.\d*?)0+$/, '$1') : String(value));
  if (columnType === Types.DATETIME) return moment;
  // The session's zone is UTC.
  if (columnType === Types.TIMESTAMP) return (value) => `${moment(value)}+00`;
  return (value) => (Buffer.isBuffer(value) ? `\\x${value.toString('hex')}` : String(value));
}

/** Turns a row of the binary protocol into text. The text protocol would round a FLOAT to six digits. */
export function rowSpeller(fields: readonly FieldPacket[]): (row: readonly unknown[]) => Value[] {
  const spellers = fields.map(speller);
  return (row) => row.map((value, at) => (value === null ? null : spellers[at](value)));
}
