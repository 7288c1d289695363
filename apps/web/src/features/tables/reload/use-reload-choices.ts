import {
  parseAsArrayOf,
  parseAsBoolean,
  parseAsInteger,
  parseAsJson,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
} from 'nuqs';
import { z } from 'zod';

const PARAMS = {
  step: parseAsStringLiteral(['settings', 'columns']),
  mapping: parseAsJson(z.array(z.union([z.int(), z.enum(['new', 'none'])]))),
  key: parseAsArrayOf(parseAsInteger),
  repeatsJobs: parseAsBoolean.withDefault(true),
  trial: parseAsString,
  run: parseAsString,
};

/** How far the person has got with a file. It is in the address, so that the page opens again as they left it. */
export const useReloadChoices = () => useQueryStates(PARAMS);
