const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;

export const plainNumber = (text: string): number => (PLAIN_NUMBER.test(text) ? Number(text) : Number.NaN);

export const isDigit = (unit: number): boolean => unit >= 48 && unit <= 57;

/** In ASCII. */
export const isLetter = (unit: number): boolean => (unit | 32) >= 97 && (unit | 32) <= 122;

export const mix = (hash: number, unit: number): number => {
  const product = Math.imul(hash ^ unit, 0x9e3779b1);
  return product ^ (product >>> 15);
};

export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mix(hash, text.length);
}

const NOT_ASCII = /[^\0-\x7f]/;
export const isForeign = (text: string): boolean => NOT_ASCII.test(text);
