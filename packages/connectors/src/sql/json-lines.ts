import { LIMITS } from '@emend/formats/lean';
import { figure } from '@emend/text/words';
import { ConnectorError } from '../connector-error';
import type { Family, SourceColumn } from '../schema';
import type { Row } from './session';

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/;
const NEEDS_ESCAPE = /["\\\p{Cc}]/u;

const asString = (text: string) => (NEEDS_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`);
const asNumber = (text: string) => (NUMBER.test(text) ? text : asString(text));

/** JSON too goes as a string, which keeps its spacing and tells its `null` from the database's. */
const SPELLINGS: Partial<Record<Family, (text: string) => string>> = {
  integer: asNumber,
  decimal: asNumber,
  float: asNumber,
  boolean: (text) => text,
};

export const tooLarge = (subject: string, limit: number, unit: string) =>
  new ConnectorError(
    'rejected',
    `${subject} is over the limit of ${figure(limit)} ${unit}. Read less of it with a query.`,
  );

/** Gives a function that turns each batch of rows into JSON Lines. It refuses what no import would take. */
export function jsonLines(columns: readonly SourceColumn[]): (rows: readonly Row[]) => Buffer {
  if (columns.length === 0) throw new ConnectorError('empty', 'The source has no columns.');
  if (columns.length > LIMITS.columns) throw tooLarge('The source', LIMITS.columns, 'columns');
  const keys = columns.map(({ name }, at) => `${at === 0 ? '{' : ','}${JSON.stringify(name)}:`);
  const spellings = columns.map(({ family }) => SPELLINGS[family] ?? asString);
  let [rowCount, byteCount] = [0, 0];
  return (rows) => {
    let text = '';
    for (const row of rows) {
      if (++rowCount > LIMITS.rows) throw tooLarge('The source', LIMITS.rows, 'rows');
      for (let at = 0; at < keys.length; at++) {
        const value = row[at];
        // It does not name the column, which may be hidden from whoever reads this.
        if (value !== null && value.length > LIMITS.cellLength)
          throw tooLarge(`Column ${at + 1} of row ${figure(rowCount)}`, LIMITS.cellLength, 'characters');
        text += keys[at] + (value === null ? 'null' : spellings[at](value));
      }
      text += '}\n';
    }
    const bytes = Buffer.from(text);
    byteCount += bytes.length;
    if (byteCount > LIMITS.bytes) throw tooLarge('The source', LIMITS.bytes / 2 ** 30, 'GB');
    return bytes;
  };
}
