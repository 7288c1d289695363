import { randomUUID } from 'node:crypto';
import { appendFileSync, openSync, readSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { failToAccess } from './system-error';

const READ_BYTES = 2 ** 20;

/** Bytes to be read again: the first in memory, and the rest in a nameless file that goes when the process does. */
export class Spool {
  size = 0;
  private readonly chunks: Uint8Array[] = [];
  private file?: number;

  constructor(
    private readonly name: string,
    private readonly memoryBytes = 64 * 2 ** 20,
  ) {}

  add(chunk: Uint8Array): void {
    this.size += chunk.length;
    if (this.size <= this.memoryBytes) {
      this.chunks.push(chunk);
      return;
    }
    try {
      this.file ??= namelessFile();
      appendFileSync(this.file, chunk);
    } catch (error) {
      failToAccess('write', `a copy of ${this.name} in ${tmpdir()} (set TMPDIR for another folder)`, error);
    }
  }

  async *read(): AsyncGenerator<Uint8Array> {
    yield* this.chunks;
    for (let position = 0; this.file !== undefined; ) {
      const chunk = Buffer.allocUnsafe(READ_BYTES);
      const length = readSync(this.file, chunk, 0, READ_BYTES, position);
      if (length === 0) return;
      position += length;
      yield chunk.subarray(0, length);
    }
  }
}

function namelessFile(): number {
  const path = join(tmpdir(), `emend-${randomUUID()}.tmp`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}
