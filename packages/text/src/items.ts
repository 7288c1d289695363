/** The items of a list in one cell, without the spaces around them. Blank ones are passed over. */
export const itemsOf = (list: string, separator: string): string[] =>
  list
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => item !== '');
