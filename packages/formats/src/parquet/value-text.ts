import { isUtf8 } from 'node:buffer';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { isListLike, isMapLike } from 'hyparquet/src/schema.js';

type Unit = 'MILLIS' | 'MICROS' | 'NANOS';
type Spell = (value: unknown) => string;

const DIGITS: Record<Unit, number> = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const DAY_MS = 86_400_000;

/** Hyparquet would make floats of decimals and round times to milliseconds, so these are read as stored. */
export function asStored(element: SchemaElement): SchemaElement {
  const isRespelt = exactSpelling(element) || element.converted_type === 'JSON';
  return isRespelt ? { ...element, converted_type: undefined, logical_type: undefined } : element;
}

/** To go with `asStored`. The oldest kind of timestamp has no label to strip, and reaches the second. */
export const PARSERS = {
  stringFromBytes: (bytes: Uint8Array) => bytes && bytesText(bytes),
  timestampFromNanoseconds: (nanos: bigint) => timestampText(nanos, 'NANOS', false),
};

/** How a column's values are written as cells. Lists, maps and records become JSON. */
export function spellingOf(column: SchemaTree): Spell {
  const isFlat = column.children.length === 0 && column.element.repetition_type !== 'REPEATED';
  const spell = isFlat ? leafSpelling(column.element) : (value: unknown) => jsonOf(value, column);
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
  const members = isMapLike(node)
    ? Object.keys(record).map((key) => [key, children[0].children[1]] as const)
    : children.map((child) => [child.element.name, child] as const);
  return `{${members.map(([key, child]) => `${JSON.stringify(key)}:${jsonOf(record[key], child)}`).join(',')}}`;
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

/** Newer files give a logical type, older ones a converted type, and many both. */
function exactSpelling({
  logical_type: logical,
  converted_type: converted,
  scale = 0,
}: SchemaElement): Spell | undefined {
  const [kind, oldUnit] = (converted ?? '').split('_');
  const type = logical?.type ?? kind;
  const { unit, isAdjustedToUTC } =
    logical && 'unit' in logical ? logical : { unit: oldUnit as Unit, isAdjustedToUTC: true };
  if (type === 'DECIMAL')
    return (value) => decimalText(integerOf(value), logical?.type === 'DECIMAL' ? logical.scale : scale);
  if (type === 'DATE') return (days) => isoText((days as number) * DAY_MS)?.split('T')[0] ?? String(days);
  if (type === 'TIMESTAMP') return (value) => timestampText(integerOf(value), unit, isAdjustedToUTC);
  if (type === 'TIME')
    return (value) => timestampText(integerOf(value), unit, false).replace('1970-01-01T', '');
  return undefined;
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

function timestampText(ticks: bigint, unit: Unit, isUtc: boolean): string {
  const perSecond = 10n ** BigInt(DIGITS[unit]);
  const rest = ((ticks % perSecond) + perSecond) % perSecond;
  const seconds = isoText(Number((ticks - rest) / perSecond) * 1000);
  const fraction = `.${String(rest).padStart(DIGITS[unit], '0')}`.replace(/\.?0+$/, '');
  return seconds === undefined ? String(ticks) : seconds + fraction + (isUtc ? 'Z' : '');
}

/** To the second. Nothing for the likes of "infinity", which is stored as the largest number. */
const isoText = (milliseconds: number): string | undefined =>
  (new Date(milliseconds).toJSON() as string | null)?.slice(0, -'.000Z'.length);

/** The fewest digits that give the same 32 bits: 0.1, and not 0.10000000149011612. */
function floatText(value: number): string {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

function bytesText({ buffer, byteOffset, length }: Uint8Array): string {
  const bytes = Buffer.from(buffer, byteOffset, length);
  return isUtf8(bytes) ? bytes.toString() : `\\x${bytes.toString('hex')}`;
}
