// The browser imports this file, so it may import nothing of the server's but types.

import { measure, SCALES } from '@emend/table/explore';
import { listed } from '@emend/text/words';
import { z } from 'zod';

const MAX_FACETS = 20;
const MAX_CHOICES = 200;
/** Of a facet's values, at once. */
export const MAX_LISTED = 1000;
/** To report or confirm. Each may become somebody's task. */
export const MAX_CELLS_AT_ONCE = 10_000;
export const MAX_CHOICE_LENGTH = 1000;
export const MAX_SEPARATOR_LENGTH = 100;

const STATES = ['proposed', 'flagged', 'repaired', 'confirmed'] as const;

const columnId = z.int32().nonnegative();
const text = z
  .string()
  .max(MAX_CHOICE_LENGTH, 'A search or a facet’s value can have at most 1,000 characters.')
  .refine((value) => value.isWellFormed(), 'A search or a facet’s value holds half of a character.');
/** Keeps the rows that do not pass, instead of those that do. */
const exclude = z.boolean().optional();

const values = z.array(text).min(1).max(MAX_CHOICES, `A facet can have at most ${MAX_CHOICES} values.`);

/** With one, each cell is taken as a list, and the values are its items. */
export const separatorSchema = text
  .min(1, 'Give a separator.')
  .max(MAX_SEPARATOR_LENGTH, `A separator can have at most ${MAX_SEPARATOR_LENGTH} characters.`)
  .optional();

const facetSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('value'), columnId, values, separator: separatorSchema, exclude }),
  z.object({ kind: z.literal('shape'), columnId, values, exclude }),
  z
    .object({
      kind: z.literal('range'),
      columnId,
      scale: z.enum(SCALES),
      from: text.optional(),
      to: text.optional(),
      exclude,
    })
    .refine(
      ({ scale, from, to }) =>
        [from, to].every((end) => end === undefined || !Number.isNaN(measure(end, scale))),
      'The ends of a range must be plain numbers, or dates such as 2025-01-31.',
    ),
  z.object({ kind: z.literal('blank'), columnId, exclude }),
  /** With no column, any cell of the row will do. */
  z.object({
    kind: z.literal('state'),
    columnId: columnId.optional(),
    values: z.array(z.enum(STATES)).min(1).max(STATES.length),
    exclude,
  }),
  /** The rows that break it. */
  z.object({ kind: z.literal('rule'), ruleId: z.uuid(), exclude }),
]);

/** The rows that pass every facet and the search, in some order. Jobs store it, so fields may be added but not changed. */
export const viewSchema = z.object({
  facets: z.array(facetSchema).max(MAX_FACETS, `A view can have at most ${MAX_FACETS} facets.`).default([]),
  search: text.default(''),
  sort: z.object({ columnId, descending: z.boolean() }).optional(),
});

export type Facet = z.output<typeof facetSchema>;
export type View = z.output<typeof viewSchema>;

export const WHOLE_TABLE: View = { facets: [], search: '' };

export const isFiltered = ({ facets, search }: View): boolean => facets.length > 0 || search !== '';

/** What a facet is about, whatever is chosen in it. */
export type FacetSubject = { kind: Facet['kind']; columnId?: number; ruleId?: string };

export const isAbout = (facet: FacetSubject, { kind, columnId, ruleId }: FacetSubject): boolean =>
  facet.kind === kind && facet.columnId === columnId && facet.ruleId === ruleId;

const NAMED_CHOICES = 3;
const either = (values: readonly string[]) => listed(values, 'or');

function listChoices(values: readonly string[]): string {
  const named = values.slice(0, NAMED_CHOICES).map((value) => (value === '' ? 'empty' : `“${value}”`));
  const more = values.length - named.length;
  return either(more > 0 ? [...named, `${more} more`] : named);
}

function describeRange({ scale, from, to }: Facet & { kind: 'range' }): string {
  if (from === undefined) return to === undefined ? `a ${scale}` : `up to ${to}`;
  return to === undefined ? `${from} or ${scale === 'date' ? 'later' : 'more'}` : `from ${from} to ${to}`;
}

export interface Names {
  column(columnId: number): string;
  rule?(ruleId: string): string | undefined;
}

/** "City is not “Leeds” or “York”". */
export function describeFacet(facet: Facet, names: Names): string {
  if (facet.kind === 'rule') {
    const name = names.rule?.(facet.ruleId);
    return `the row ${facet.exclude ? 'does not break' : 'breaks'} ${name ? `“${name}”` : 'a chosen rule'}`;
  }
  if (facet.columnId === undefined) {
    return `${facet.exclude ? 'no' : 'a'} cell is ${either(facet.kind === 'state' ? facet.values : [])}`;
  }
  const is = `${names.column(facet.columnId)} is${facet.exclude ? ' not' : ''}`;
  switch (facet.kind) {
    case 'value':
      return facet.separator
        ? `${names.column(facet.columnId)} ${facet.exclude ? 'does not list' : 'lists'} ${listChoices(facet.values)}`
        : `${is} ${listChoices(facet.values)}`;
    case 'shape':
      return `${is} shaped like ${listChoices(facet.values)}`;
    case 'range':
      return `${is} ${describeRange(facet)}`;
    case 'blank':
      return `${is} blank`;
    case 'state':
      return `${is} ${either(facet.values)}`;
  }
}
