import type { Node } from 'jsonc-parser';
import { LIMITS } from '../limits';
import type { ColumnType } from '../reading';

// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string.
const PLAIN_STRING = /"[^"\\\0-\x1f]*"/y;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/y;
const INTEGER = /-?(?:0|[1-9]\d*)(?![\d.eE])/y;
const FLOAT = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const BOOLEAN = /true|false/y;
const QUOTE = 0x22;

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

function unescaped(literal: string): string | undefined {
  try {
    const value: string = JSON.parse(literal);
    return value.isWellFormed() ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The text between the values of one object. Programs write every object alike, and one that has the same
 * text around plain values has the same keys, so it needs no parser. That is several times as quick.
 */
export class ItemPattern {
  /** Of the last item that matched. A null has no type. */
  readonly cells: string[] = [];
  readonly types: (ColumnType | undefined)[] = [];
  private readonly gaps: string[] = [];
  private readonly end: string;

  constructor(text: string, fields: readonly Node[][]) {
    let at = 0;
    for (const [, { offset, length }] of fields) {
      this.gaps.push(text.slice(at, offset));
      at = offset + length;
    }
    this.end = text.slice(at);
  }

  /** An item that does not match may still be valid. */
  matches(text: string): boolean {
    if (text.length > LIMITS.cellLength) return false;
    const { gaps } = this;
    let at = 0;
    for (let field = 0; field < gaps.length; field++) {
      if (!text.startsWith(gaps[field], at)) return false;
      at = this.readValue(text, at + gaps[field].length, field);
      if (at === 0) return false;
    }
    return text.length === at + this.end.length && text.endsWith(this.end);
  }

  /** Gives where the value ends, or 0. */
  private readValue(text: string, start: number, field: number): number {
    const { cells, types } = this;
    if (text.charCodeAt(start) === QUOTE) {
      types[field] = 'text';
      const plainEnd = endOf(PLAIN_STRING, text, start);
      const end = plainEnd || endOf(STRING, text, start);
      const cell = plainEnd ? text.slice(start + 1, end - 1) : unescaped(text.slice(start, end));
      cells[field] = cell ?? '';
      return cell === undefined ? 0 : end;
    }
    if (text.startsWith('null', start)) {
      cells[field] = '';
      types[field] = undefined;
      return start + 'null'.length;
    }
    const integerEnd = endOf(INTEGER, text, start);
    const numberEnd = integerEnd || endOf(FLOAT, text, start);
    const end = numberEnd || endOf(BOOLEAN, text, start);
    types[field] = integerEnd ? 'integer' : numberEnd ? 'float' : 'boolean';
    cells[field] = text.slice(start, end);
    return end;
  }
}
