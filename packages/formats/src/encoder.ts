import iconv from 'iconv-lite';

const BEYOND_ASCII = /[^\0-\x7F]/gu;

/** Node decodes every encoding, but encodes only UTF-8. */
export function encoderFor(encoding: string) {
  const encode = (text: string): Uint8Array => iconv.encode(text, encoding);
  const held = new Map<string, boolean>();
  // The library writes a question mark for what it lacks, so a character is held only if it reads back.
  const holds = (character: string): boolean => {
    const isHeld =
      held.get(character) ??
      new TextDecoder(encoding, { ignoreBOM: true }).decode(encode(character), { stream: true }) ===
        character;
    held.set(character, isHeld);
    return isHeld;
  };
  return { encode, firstLacked: (text: string) => text.match(BEYOND_ASCII)?.find((each) => !holds(each)) };
}
