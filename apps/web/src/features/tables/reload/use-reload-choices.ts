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
import { LOAD_MODES } from './modes';

const PARAMS = {
  step: parseAsStringLiteral(['settings', 'columns']),
  mode: parseAsStringLiteral(LOAD_MODES).withDefault('replace'),
  mapping: parseAsJson(z.array(z.union([z.int(), z.enum(['new', 'none'])]))),
  key: parseAsArrayOf(parseAsInteger),
  repeatsJobs: parseAsBoolean.withDefault(true),
  trial: parseAsString,
  run: parseAsString,
};

/** How far the person has got with a file. It is in the address, so that the page opens again as they left it. */
export const useReloadChoices = () => useQueryStates(PARAMS);
