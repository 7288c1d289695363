import { figure } from '@emend/text/words';
import { z } from 'zod';

export const MAX_COLUMNS = 500;
export const MAX_VALUE_LENGTH = 100_000;

export const text = (maxLength: number, what: string) =>
  z
    .string()
    .max(maxLength, `${what} can have at most ${figure(maxLength)} characters.`)
    .refine((given) => given.isWellFormed(), `${what} holds half of a character.`);

export const value = text(MAX_VALUE_LENGTH, 'A value');

/** A column's title at that point of the recipe. */
export const column = text(MAX_VALUE_LENGTH, 'A column’s name').min(1, 'Choose a column.');

export const columns = z.array(column).min(1, 'Choose a column.').max(MAX_COLUMNS);

export const newName = text(200, 'A column’s name').regex(/\S/, 'Give the column a name.');

export const separator = text(100, 'A separator');
