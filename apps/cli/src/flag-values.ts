import { ENCODINGS, encodingNamed, SEPARATORS, VALID_SEPARATOR } from '@emend/formats/lean';
import { InvalidArgumentError } from 'commander';

export const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };

/** For a flag that may be given several times. */
export const each = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];

export function fraction(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.8.');
}

const SEPARATOR_NAMES = new Map<string, string>([
  ...SEPARATORS.map(({ label, value }) => [label.toLowerCase(), value] as const),
  ['\\t', '\t'],
  ['space', ' '],
]);

export function separator(text: string): string {
  const character = SEPARATOR_NAMES.get(text.toLowerCase()) ?? text;
  if (VALID_SEPARATOR.test(character)) return character;
  throw new InvalidArgumentError(
    'Give comma, semicolon, tab, pipe, space, or one character other than a quote.',
  );
}

export function encoding(text: string): string {
  const name = encodingNamed(text);
  if (name) return name;
  throw new InvalidArgumentError(`Give one of ${ENCODINGS.map(({ value }) => value).join(', ')}.`);
}
