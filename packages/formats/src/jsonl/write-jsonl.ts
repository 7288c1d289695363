import type { Table } from '@emend/table';

const CHUNK_LENGTH = 64 * 1024;

/** An object a row, with every cell as a string. Built as text, since objects put keys such as "2024" first. */
export function* writeJsonl(
  { header, columns, rowCount }: Table,
  format: 'jsonl' | 'json',
): Iterable<string> {
  const keys = header.map((name) => `${JSON.stringify(name)}:`);
  let chunk = format === 'json' ? '[\n' : '';
  for (let row = 0; row < rowCount; row++) {
    const fields = columns.map(
      ({ values, codes }, column) => keys[column] + JSON.stringify(values[codes[row]]),
    );
    chunk += `{${fields.join(',')}}${format === 'json' && row + 1 < rowCount ? ',' : ''}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (format === 'json') chunk += ']\n';
  if (chunk !== '') yield chunk;
}
