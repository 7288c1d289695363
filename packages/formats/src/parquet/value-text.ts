import { isUtf8 } from 'node:buffer';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { isListLike, isMapLike } from 'hyparquet/src/schema.js';
import { type Element, isFlat, meaningOf, unlabelled } from './meaning';
import { periodsOf } from './periods';
import { dateText, durationText, intervalText, timestampText } from './time-text';

type Spell = (value: unknown) => string;

/** Hyparquet would make floats of decimals, round times and respell a map's keys, so these are read as stored. */
export function asStored(element: Element): SchemaElement {
  const isMap = element.converted_type === 'MAP' && !element.isFirstEdition;
  return isMap || exactSpelling(element) || element.converted_type === 'JSON' ? unlabelled(element) : element;
}

/** To go with `asStored`. The oldest kind of timestamp has no label to strip, and reaches the second. */
export const PARSERS = {
  stringFromBytes: (bytes: Uint8Array) => bytes && bytesText(bytes),
  timestampFromNanoseconds: (nanos: bigint) => timestampText(nanos, 9, false),
};

/** How a column's values are written as cells. Lists, maps and records become JSON. */
export function spellingOf(column: SchemaTree): Spell {
  const spell = isFlat(column) ? leafSpelling(column.element) : (value: unknown) => jsonOf(value, column);
  return (value) => (value === null || value === undefined ? '' : spell(value));
}

function jsonOf(value: unknown, node: SchemaTree, isItem = false): string {
  if (value === null || value === undefined) return 'null';
  const { element, children } = node;
  const list = (item: (each: unknown) => string) => `[${(value as unknown[]).map(item).join(',')}]`;
  if (element.repetition_type === 'REPEATED' && !isItem) return list((each) => jsonOf(each, node, true));
  if (element.logical_type?.type === 'VARIANT') return untypedJson(value);
  if (children.length === 0) {
    const text = leafSpelling(element)(value);
    const isLiteral = typeof value !== 'string' && /^(-?\d+(\.\d+)?(e[+-]\d+)?|true|false)$/.test(text);
    return isLiteral ? text : JSON.stringify(text);
  }
  if (isListLike(node)) {
    const [repeated] = children;
    return list((each) =>
      repeated.children.length === 1 ? jsonOf(each, repeated.children[0]) : jsonOf(each, repeated, true),
    );
  }
  const record = value as Record<string, unknown>;
  if (isMapLike(node) && !(element as Element).isFirstEdition) return mapJson(record, children[0]);
  const members = isMapLike(node)
    ? Object.keys(record).map((key) => [key, children[0].children[1]] as const)
    : children.map((child) => [child.element.name, child] as const);
  return `{${members.map(([key, child]) => `${JSON.stringify(key)}:${jsonOf(record[key], child)}`).join(',')}}`;
}

function mapJson(map: Record<string, unknown>, { element, children: [key, value] }: SchemaTree): string {
  const spellKey = spellingOf(key);
  const members = (map[element.name] as Record<string, unknown>[]).map(
    (entry) =>
      `${JSON.stringify(spellKey(entry[key.element.name]))}:${jsonOf(entry[value.element.name], value)}`,
  );
  return `{${members.join(',')}}`;
}

const untypedJson = (value: unknown): string =>
  JSON.stringify(value, (_, part) => {
    if (typeof part !== 'bigint') return part;
    return Number.isSafeInteger(Number(part)) ? Number(part) : String(part);
  });

function leafSpelling(element: SchemaElement): Spell {
  if (element.type === 'FLOAT') return (value) => floatText(value as number);
  return (
    exactSpelling(element) ??
    ((value) => {
      if (value instanceof Uint8Array) return bytesText(value);
      return typeof value === 'object' ? untypedJson(value) : String(value);
    })
  );
}

function exactSpelling(element: Element): Spell | undefined {
  const meaning = meaningOf(element);
  // `PARSERS` has spelt it already.
  if (element.type === 'INT96') return undefined;
  switch (meaning.kind) {
    case 'decimal':
      return (value) => decimalText(integerOf(value), meaning.scale);
    case 'date':
      return (days) => dateText(days as number);
    case 'timestamp':
    case 'instant':
      return (value) => timestampText(integerOf(value), meaning.digits, meaning.kind === 'instant');
    case 'time':
    case 'duration':
      return element.isFirstEdition
        ? (value) => timestampText(integerOf(value), meaning.digits, false).replace('1970-01-01T', '')
        : (value) => durationText(integerOf(value), meaning.digits);
    case 'period': {
      const periods = periodsOf(meaning.frequency);
      return periods && ((value) => periods.spell(integerOf(value)));
    }
    case 'interval':
      return (value) => intervalText(value as Uint8Array);
    default:
      return undefined;
  }
}

/** Wide ones are stored as big-endian two's complement. */
function integerOf(value: unknown): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(value as number | bigint);
  return BigInt.asIntN(value.length * 8, BigInt(`0x0${Buffer.from(value).toString('hex')}`));
}

function decimalText(unscaled: bigint, scale: number): string {
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return (
    (unscaled < 0n ? '-' : '') + (scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits)
  );
}

/** The fewest digits that give the same 32 bits: 0.1, and not 0.10000000149011612. */
function floatText(value: number): string {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

function bytesText(bytes: Uint8Array): string {
  const text = textOrBytes(bytes);
  return typeof text === 'string' ? text : `\\x${text.toString('hex')}`;
}

export function textOrBytes({ buffer, byteOffset, length }: Uint8Array): string | Buffer {
  const bytes = Buffer.from(buffer, byteOffset, length);
  return isUtf8(bytes) ? bytes.toString() : bytes;
}
