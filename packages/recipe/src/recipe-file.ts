import { quote } from '@emend/text';
import type { z } from 'zod';
import { RECIPE_FORMAT, RECIPE_VERSION, type Recipe, recipeSchema } from './schema';
import { StepError } from './step-error';

const LINE_WIDTH = 100;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec((error as SyntaxError).message)?.[1];
    const line = position && `, at line ${text.slice(0, Number(position)).split('\n').length}`;
    throw new StepError(`The recipe is not valid JSON${line ?? ''}.`);
  }
}

const fieldAt = (json: unknown, path: readonly PropertyKey[]): unknown =>
  path.reduce((part, key) => (part as Record<PropertyKey, unknown> | null | undefined)?.[key], json);

function describeIssue({ path, message }: z.core.$ZodIssue, json: unknown): string {
  const [list, at, ...rest] = path;
  const isInStep = list === 'steps' && typeof at === 'number';
  const place = isInStep ? `Step ${at + 1} of the recipe` : 'The recipe';
  const field = (isInStep ? rest : path).join('.');
  const found = fieldAt(json, path);
  if (field === 'step.kind' && typeof found === 'string')
    return `${place} is of the kind ${quote(found)}, which this release of Emend does not know.`;
  if (found === undefined) return `${place} lacks ${quote(field)}.`;
  return `${place} is wrong${field && ` at ${quote(field)}`}: ${message.replace(/\.?$/, '.')}`;
}

/** Throws a StepError that says what is wrong, and where. */
export function readRecipe(text: string): Recipe {
  const json = parseJson(text.replace(/^\ufeff/, ''));
  if (fieldAt(json, ['format']) !== RECIPE_FORMAT)
    throw new StepError('This file is not a recipe of Emend’s.');
  const version = fieldAt(json, ['formatVersion']);
  if (typeof version === 'number' && version > RECIPE_VERSION)
    throw new StepError(
      `This recipe is in format ${version}, from a newer release of Emend. Upgrade to run it.`,
    );
  const { data, error } = recipeSchema.safeParse(json);
  if (error) throw new StepError(describeIssue(error.issues[0], json));
  return data;
}

const isNested = (json: unknown): json is object => typeof json === 'object' && json !== null;

/** Each item has a line, or lines, of its own, so that a diff shows just what changed. A short, flat one takes one line. */
function print(json: unknown, indent: string): string {
  if (!isNested(json)) return JSON.stringify(json);
  const isList = Array.isArray(json);
  const entries = Object.entries(json).filter(([, part]) => part !== undefined);
  const inner = `${indent}  `;
  const items = entries.map(([key, part]) => (isList ? '' : `${JSON.stringify(key)}: `) + print(part, inner));
  const line = isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  if (line.length <= LINE_WIDTH && !entries.some(([, part]) => isNested(part))) return line;
  const [open, close] = isList ? '[]' : '{}';
  return `${open}\n${items.map((item) => inner + item).join(',\n')}\n${indent}${close}`;
}

/** Fields are in the schema's order, whatever order they were stored in. */
export const writeRecipe = (recipe: Omit<z.input<typeof recipeSchema>, 'format' | 'formatVersion'>): string =>
  `${print(recipeSchema.parse({ ...recipe, format: RECIPE_FORMAT, formatVersion: RECIPE_VERSION }), '')}\n`;
