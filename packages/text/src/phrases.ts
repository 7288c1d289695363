import { counted, figure, listed } from './words';

const MAX_QUOTED_CHARACTERS = 40;
const SPACES = /^ +$/;
const PRINTABLE_ASCII = /^[ -~]*$/;
const INVISIBLE = /(?! )[\p{C}\p{Z}]/gu;

/** A value, or a piece of one, as it reads in a sentence. What could not be seen is named. */
export function quote(text: string): string {
  if (text === '') return 'a blank';
  if (SPACES.test(text)) return text.length === 1 ? 'a space' : `${text.length} spaces`;
  if (text.length <= MAX_QUOTED_CHARACTERS && PRINTABLE_ASCII.test(text)) return `“${text}”`;
  const characters = [...text];
  const shown = characters.slice(0, MAX_QUOTED_CHARACTERS).join('').replace(INVISIBLE, codePointName);
  return `“${shown}${characters.length > MAX_QUOTED_CHARACTERS ? '…' : ''}”`;
}

const codePointName = (character: string) =>
  `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;

/** "212 of 214 rows where Zip is “LS1” say “Leeds”". `key` has the title and the value of each deciding column. */
export function groupSays(
  agreeing: number,
  size: number,
  key: readonly (readonly [title: string, value: string])[],
  value: string,
): string {
  const where = listed(key.map(([title, text]) => `${title} is ${quote(text)}`));
  return `${figure(agreeing)} of ${counted(size, 'row')} where ${where} ${agreeing === 1 ? 'says' : 'say'} ${quote(value)}`;
}
