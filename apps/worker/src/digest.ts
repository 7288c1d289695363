import { createHash } from 'node:crypto';

/** What JSON would lose, or spell out at length. */
function spell(_key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) return { number: String(value) };
  if (value instanceof Map || value instanceof Set) return { entries: [...value] };
  if (!ArrayBuffer.isView(value)) return value;
  const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return { bytes: createHash('sha256').update(bytes).digest('base64url') };
}

/** The same for equal plain data, which V8's own serialisation is not. */
export const digestOf = (...data: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(data, spell)).digest('base64url');
