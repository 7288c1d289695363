const PREVIEW_LENGTH = 200;
const HALF_A_CHARACTER = /\p{Surrogate}$/u;

/** For lists, where one huge cell must not make a page huge. */
export const preview = (value: string): string =>
  value.length > PREVIEW_LENGTH ? `${value.slice(0, PREVIEW_LENGTH).replace(HALF_A_CHARACTER, '')}…` : value;
