/** The first thing in a pack that is not as it should be. The message may quote the pack. */
export class Mismatch extends Error {
  override readonly name = 'Mismatch';
}

const QUOTED_LENGTH = 200;

export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
}
