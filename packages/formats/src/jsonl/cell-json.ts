import type { Node } from 'jsonc-parser';
import type { ColumnType } from '../reading';
import { compact, isJson, JSON_NUMBER } from './json-text';

/** Nothing for a null. */
export function typeOfValue({ type, offset, length }: Node, text: string): ColumnType | undefined {
  if (type === 'null') return undefined;
  if (type === 'number') return /^-?\d+$/.test(text.slice(offset, offset + length)) ? 'integer' : 'float';
  if (type === 'string') return 'text';
  return type === 'boolean' ? type : 'json';
}

/** A filled cell as a value of this type, spelt as it is. Nothing if it is no such value, or JSON has no such type. */
export function literalOf(cell: string, type: ColumnType | undefined): string | undefined {
  if (type === 'integer' || type === 'decimal' || type === 'float')
    return JSON_NUMBER.test(cell) ? cell : undefined;
  if (type === 'boolean') return /^(true|false)$/i.test(cell) ? cell.toLowerCase() : undefined;
  return type === 'json' && isJson(cell) ? compact(cell) : undefined;
}
