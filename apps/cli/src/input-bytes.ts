import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { refuseLargeFile } from '@emend/formats/lean';
import { Failure } from './failure';
import { Spool } from './spool';
import { bytesAtUrl, isUrl } from './url-input';

export const STANDARD_INPUT = '-';
const READ_BYTES = 2 ** 20;

/** A file that can be read from its start as often as need be. */
export interface Input {
  readonly name: string;
  readonly size?: number;
  readonly isHeld?: boolean;
  readonly open: () => AsyncIterable<Uint8Array>;
}

export async function inputAt(name: string): Promise<Input> {
  if (name === STANDARD_INPUT) {
    if (process.stdin.isTTY) throw new Failure('usage', 'Nothing is piped in. Name a file in place of -.');
    return held({ name, open: () => process.stdin });
  }
  if (isUrl(name)) return held({ name, open: () => bytesAtUrl(name) });
  const file = await stat(name);
  if (file.isDirectory()) throw new Failure('file', `Cannot read ${name}: it is a folder.`);
  refuseLargeFile(file.size);
  const input = { name, size: file.size, open: () => createReadStream(name, { highWaterMark: READ_BYTES }) };
  // A pipe can be read only once.
  return file.isFile() ? input : held(input);
}

/** The same bytes, from a copy that nobody can change. */
export async function held({ name, open }: Input): Promise<Input> {
  const spool = new Spool(name);
  for await (const chunk of open()) {
    refuseLargeFile(spool.size + chunk.length);
    spool.add(chunk);
  }
  return { name, size: spool.size, isHeld: true, open: () => spool.read() };
}
