import { isUtf8 } from 'node:buffer';
import type { SchemaTree } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { isListLike, isMapLike } from 'hyparquet/src/schema.js';
import { unconvertFloat16 } from 'hyparquet-writer/src/unconvert.js';
import { type Node, parseTree } from 'jsonc-parser';
import { isJson } from '../jsonl/json-text';
import { type Element, isFlat, meaningOf } from './meaning';
import { integerBytes, parseFloating, parseScaled } from './number-values';
import { parsePeriod } from './periods';
import { DAY_MS, parseDate, parseDuration, parseInterval, parseTimestamp } from './time-text';

/** A cell's value as Parquet stores it, or `undefined` if its type cannot hold that whole. */
type Parse = (text: string) => unknown;

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DAY_NANOS = BigInt(DAY_MS) * 1_000_000n;
const JULIAN_DAY_OF_1970 = 2_440_588n;

/** The reverse of `spellingOf`. A list or a map comes as the groups that it is stored in. */
export function parserOf(field: SchemaTree): Parse {
  if (isFlat(field)) return leafParser(field.element);
  return (text) => (isJson(text) ? (fromJson(parseTree(text), field, text) ?? undefined) : undefined);
}

function fromJson(json: Node | undefined, field: SchemaTree, text: string, isItem = false): unknown {
  const { element, children } = field;
  if (!json || json.type === 'null') return element.repetition_type === 'OPTIONAL' ? null : undefined;
  const each = (type: Node['type'], parse: (part: Node) => unknown) => {
    const values = json.type === type ? json.children?.map(parse) : undefined;
    return values?.includes(undefined) ? undefined : values;
  };
  const group = ({ children }: SchemaTree, values: unknown[]) =>
    values.includes(undefined)
      ? undefined
      : Object.fromEntries(children.map((child, place) => [child.element.name, values[place]]));
  const record = (parent: SchemaTree, parts: (Node | undefined)[]) =>
    group(
      parent,
      parent.children.map((child, place) => fromJson(parts[place], child, text)),
    );

  if (element.repetition_type === 'REPEATED' && !isItem)
    return each('array', (item) => fromJson(item, field, text, true));
  if (element.logical_type?.type === 'VARIANT') return undefined;
  if (children.length === 0) {
    if (json.children) return undefined;
    return leafParser(element)(
      json.type === 'string' ? json.value : text.slice(json.offset, json.offset + json.length),
    );
  }
  const [repeated] = children;
  if (isListLike(field)) {
    const item = (part: Node) =>
      repeated.children.length === 1 ? record(repeated, [part]) : fromJson(part, repeated, text, true);
    return group(field, [each('array', item)]);
  }
  if (isMapLike(field))
    return group(field, [each('object', (entry) => record(repeated, entry.children ?? []))]);
  const members = json.children ?? [];
  const parts = children.map(
    (child) => members.find((member) => member.children?.[0]?.value === child.element.name)?.children?.[1],
  );
  return json.type === 'object' && parts.filter(Boolean).length === members.length
    ? record(field, parts)
    : undefined;
}

function leafParser(element: Element): Parse {
  const meaning = meaningOf(element);
  const { type, type_length } = element;
  const half = 2n ** (type === 'INT32' ? 31n : 63n);
  /** An unsigned integer is stored as the signed one with the same bits. */
  const stored = (value: bigint | undefined, from = -half, below = half) => {
    if (value === undefined || value < from || value >= below) return undefined;
    if (type === 'INT32') return Number(BigInt.asIntN(32, value));
    return type === 'INT64'
      ? BigInt.asIntN(64, value)
      : integerBytes(value, type === 'BYTE_ARRAY' ? undefined : type_length);
  };
  switch (meaning.kind) {
    case 'integer': {
      const below = 2n ** BigInt(meaning.bits - Number(meaning.isSigned));
      const from = meaning.isSigned ? -below : 0n;
      return (text) => stored(parseScaled(text, 0), from, below);
    }
    case 'decimal': {
      const below = 10n ** BigInt(meaning.precision);
      return (text) => stored(parseScaled(text, meaning.scale), 1n - below, below);
    }
    case 'float':
      if (type === 'FIXED_LEN_BYTE_ARRAY') return (text) => unconvertFloat16(parseFloating(text, toHalf));
      return (text) => parseFloating(text, type === 'FLOAT' ? Math.fround : Number);
    case 'boolean':
      return (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined);
    case 'date':
      return parseDate;
    case 'time':
      return (text) =>
        stored(parseDuration(text, meaning.digits), 0n, DAY_NANOS / 10n ** BigInt(9 - meaning.digits));
    case 'timestamp':
    case 'instant':
      return (text) => {
        const ticks = parseTimestamp(text, meaning.digits, meaning.kind === 'instant');
        return type === 'INT96' && ticks !== undefined ? int96Bytes(ticks) : stored(ticks);
      };
    case 'duration':
      return (text) => stored(parseDuration(text, meaning.digits));
    case 'period':
      return (text) => stored(parsePeriod(text, meaning.frequency));
    case 'interval':
      return parseInterval;
    case 'uuid':
      return (text) => (UUID.test(text) ? Buffer.from(text.replaceAll('-', ''), 'hex') : undefined);
    case 'json':
      return (text) => (isJson(text) ? text : undefined);
    case 'text':
      return (text) => text;
    case 'bytes':
      return (text) => {
        const bytes = bytesOf(text);
        return type === 'BYTE_ARRAY' || bytes.length === type_length ? bytes : undefined;
      };
    case 'other':
      return () => undefined;
  }
}

const toHalf = (value: number): number => parseFloat16(unconvertFloat16(value)) ?? value;

/** Hexadecimal only stands for bytes that are not text. */
function bytesOf(text: string): Uint8Array {
  const bytes = /^\\x([\da-f]{2})+$/.test(text) && Buffer.from(text.slice(2), 'hex');
  return bytes && !isUtf8(bytes) ? bytes : Buffer.from(text);
}

/** The oldest kind of timestamp: the nanoseconds of a day, and the day. */
export function int96Bytes(nanos: bigint): Uint8Array {
  const ofDay = ((nanos % DAY_NANOS) + DAY_NANOS) % DAY_NANOS;
  const bytes = Buffer.alloc(12);
  bytes.writeBigInt64LE(ofDay);
  bytes.writeInt32LE(Number((nanos - ofDay) / DAY_NANOS + JULIAN_DAY_OF_1970), 8);
  return bytes;
}

/** What a column can hold, to follow "holds". */
export function typeInWords(field: SchemaTree): string {
  if (!isFlat(field)) return 'lists or records of one shape';
  const meaning = meaningOf(field.element);
  if (meaning.kind === 'integer')
    return `whole numbers of ${meaning.bits} bits${meaning.isSigned ? '' : ', from 0'}`;
  if (meaning.kind === 'decimal')
    return `numbers of ${meaning.precision} digits, ${meaning.scale} of them decimals`;
  return WORDS[meaning.kind];
}

const WORDS = {
  float: 'floating-point numbers',
  boolean: 'true or false',
  date: 'dates such as 2025-03-30',
  time: 'times such as 16:30:00',
  timestamp: 'local times such as 2025-03-30T16:30:00',
  instant: 'times with a zone, such as 2025-03-30T16:30:00Z',
  duration: 'durations such as 36:00:00',
  interval: 'durations such as 36:00:00',
  period: 'periods of one length',
  uuid: 'UUIDs',
  json: 'JSON',
  text: 'text',
  bytes: 'bytes of one length',
  other: 'values that cannot be typed in',
};
