import { CONDITIONS } from './conditions';
import { DATES } from './dates';
import { LISTS } from './lists';
import { NUMBERS } from './numbers';
import { PATTERNS } from './patterns';
import { TEXT } from './text';

export const FUNCTION_GROUPS = {
  Conditions: CONDITIONS,
  Text: TEXT,
  Lists: LISTS,
  Numbers: NUMBERS,
  Dates: DATES,
  Patterns: PATTERNS,
};

export const FUNCTIONS = new Map(
  Object.values(FUNCTION_GROUPS)
    .flat()
    .map((definition) => [definition.name, definition]),
);
