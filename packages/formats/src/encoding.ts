import { ENCODINGS } from './choices';
import { FileError } from './file-error';

// Always stream: without this, Node 20 takes a short cut that reads Windows-1252 as Latin-1, and loses "€".
const STREAM = { stream: true };
const WESTERN = 'windows-1252';
/** The confidence that chardet has in an encoding when nothing speaks for or against it. */
const MERELY_POSSIBLE = 10;
const CERTAIN = 100;

/** Decodes a file piece by piece, and stops at the first byte that the encoding does not allow. */
export class StrictDecoder {
  private readonly ahead;
  /** A decoder that fails does not say where. This one is a piece behind, to retrace it byte by byte. */
  private readonly behind;

  constructor(encoding: string) {
    this.ahead = new TextDecoder(encoding, { fatal: true });
    this.behind = new TextDecoder(encoding, { fatal: true });
  }

  /** If the piece is not valid, the text is what comes before the fault. */
  decode(piece: Uint8Array): { text: string; valid: boolean } {
    const text = attempt(() => this.ahead.decode(piece, STREAM));
    if (text !== undefined) {
      this.behind.decode(piece, STREAM);
      return { text, valid: true };
    }
    let before = '';
    attempt(() => {
      for (const byte of piece) before += this.behind.decode(Uint8Array.of(byte), STREAM);
    });
    return { text: before, valid: false };
  }

  /** Not valid if the file ends in the middle of a character. */
  end(): { text: string; valid: boolean } {
    const text = attempt(() => this.ahead.decode());
    return { text: text ?? '', valid: text !== undefined };
  }
}

function attempt<Result>(decode: () => Result): Result | undefined {
  try {
    return decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return undefined;
    throw error;
  }
}

/** The value in `ENCODINGS` that a name such as "latin1" or "UTF8" stands for. */
export function encodingNamed(name: string): string | undefined {
  try {
    const { encoding } = new TextDecoder(name);
    return ENCODINGS.find(({ value }) => value === encoding)?.value;
  } catch {
    return undefined;
  }
}

export async function isUtf8Throughout(bytes: AsyncIterable<Uint8Array>): Promise<boolean> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  for await (const piece of bytes) {
    if (attempt(() => decoder.decode(piece, STREAM)) === undefined) return false;
  }
  return attempt(() => decoder.decode()) !== undefined;
}

export async function detectEncoding(sample: Uint8Array): Promise<string> {
  const decodes = (encoding: string) =>
    attempt(() => new TextDecoder(encoding, { fatal: true }).decode(sample, STREAM)) !== undefined;
  // Plain ASCII fits nearly every encoding, and chardet would name one by the language of the words.
  if (decodes('utf-8')) return 'utf-8';
  const { analyse } = await import('chardet');
  const matches = analyse(sample);
  if (matches[0]?.name.startsWith('UTF-32')) {
    throw new FileError('The file is in UTF-32, which Emend cannot read. Save it as UTF-8.');
  }
  // UTF-8 with a few damaged bytes is better refused at the damage than misread throughout.
  if (matches.some(({ name }) => name === 'UTF-8')) return 'utf-8';
  // Chardet judges by prose, which tables have little of: unchecked, it would often read "£" as "Ł".
  const western = matches.find(({ name }) => encodingNamed(name) === WESTERN)?.confidence ?? 0;
  for (const { name, confidence } of matches) {
    const encoding = encodingNamed(name);
    const leadsClearly = confidence > Math.max(MERELY_POSSIBLE, 2 * western);
    if (encoding && (confidence === CERTAIN || (leadsClearly && decodes(encoding)))) return encoding;
  }
  return WESTERN;
}

export const startsWithMark = (sample: Uint8Array, encoding: string): boolean =>
  new TextDecoder(encoding, { ignoreBOM: true }).decode(sample.subarray(0, 4), STREAM).startsWith('\uFEFF');
