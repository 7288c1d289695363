/** Controls, which could drive the terminal, and characters that are unseen or reorder what is seen. */
const UNPRINTABLE = /(?![ \u200C\u200D])[\p{Cc}\p{Cf}\p{Z}]/gu;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Text from a file, or a file's name, made safe to print on one line. */
export const printable = (text: string): string =>
  text.replace(
    UNPRINTABLE,
    (character) => ESCAPES[character] ?? `\\u{${character.codePointAt(0)?.toString(16).toUpperCase()}}`,
  );

/** A cell's value, with blanks and stray spaces plain to see. */
export const showValue = (value: string): string =>
  value === ''
    ? '‹blank›'
    : printable(value).replace(/^ +| +$| {2,}/g, (spaces) => '␣'.repeat(spaces.length));

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Everything but the result goes to standard error. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Whether there is someone to show a question to, and to answer it. */
export const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY;
