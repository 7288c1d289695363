/** `capital` starts with a capital, and goes on as the word is usually written. */
export type Casing = 'capital' | 'upper' | 'lower';
export const CASINGS: readonly Casing[] = ['capital', 'upper', 'lower'];

export function cased(text: string, casing: Casing): string {
  if (casing === 'capital') return text.charAt(0).toUpperCase() + text.slice(1);
  return casing === 'upper' ? text.toUpperCase() : text.toLowerCase();
}

/** Text in a script without capitals counts as `capital`, as does any mixture. */
export function casingOf(text: string): Casing {
  const isUpper = text === text.toUpperCase();
  if (isUpper === (text === text.toLowerCase())) return 'capital';
  return isUpper ? 'upper' : 'lower';
}
