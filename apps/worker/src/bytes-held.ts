/** What V8 spends on an object, an entry or a string besides its contents. */
const OVERHEAD = 16;

/** Roughly the memory that plain data holds on to. What is in `counted` is left out, and the rest is added to it. */
export function bytesHeld(value: unknown, counted: WeakSet<object>): number {
  if (typeof value === 'string') return OVERHEAD + value.length;
  if (typeof value !== 'object' || value === null || counted.has(value)) return 8;
  counted.add(value);
  if (ArrayBuffer.isView(value)) return bytesHeld(value.buffer, counted);
  if (value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) return value.byteLength;
  let bytes = OVERHEAD;
  const isList = Array.isArray(value) || value instanceof Map || value instanceof Set;
  for (const part of isList ? value : Object.values(value)) bytes += bytesHeld(part, counted);
  return bytes;
}
