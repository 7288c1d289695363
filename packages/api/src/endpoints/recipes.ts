import { useCases } from '@emend/core';
import { field } from '@emend/core/requests';
import { z } from 'zod';
import {
  authorOf,
  basedOn,
  count,
  endpoint,
  id,
  inTable,
  person,
  time,
  version,
  withCreatedAt,
  writeOf,
  written,
} from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { listOf, pageOf, paging } from '../paging';

const stepId = field.index.describe('A step’s id.');
const recipeFile = z.record(z.string(), z.unknown()).describe('As `emend apply` reads it.');
const leftOut = z.array(z.string()).describe('The steps that rest on rows which were chosen in one table.');

const step = z
  .object({
    id: stepId,
    title: z.string(),
    kind: z.string().describe('As in a recipe’s file.'),
    version: version.describe('The changeset that made it. Undoing that takes it out of the recipe.'),
    author: person,
    createdAt: time,
    isOff: z.boolean(),
    isSuspended: z.boolean(),
    fitsOnlyHere: z
      .boolean()
      .describe('Its rows were chosen by hand or by their state, so it is not exported.'),
  })
  .meta({ id: 'RecipeStep' });

const application = z
  .object({
    recipe: recipeFile.optional(),
    fromTableId: id.optional().describe('In place of `recipe`: another table, whose recipe it is.'),
    basedOn,
  })
  .refine(({ recipe, fromTableId }) => !recipe !== !fromTableId, 'Send either a recipe or a fromTableId.');

const sourceOf = ({ recipe, fromTableId }: z.output<typeof application>) =>
  fromTableId ? { tableId: fromTableId } : { text: JSON.stringify(recipe) };

export const recipes: Section = {
  name: 'Recipes',
  description:
    'A table’s steps, bulk fixes and accepted patterns, which run on each load. To export, change or apply one, you must see every column.',
  endpoints: [
    endpoint({
      id: 'listRecipeSteps',
      route: 'GET /tables/{tableId}/recipe/steps',
      summary: 'List a recipe’s steps',
      description: 'For every role. In order, less those that name a column that is hidden from you.',
      params: { ...inTable, ...paging(field.index) },
      answer: listOf(step),
      async run(context, { tableId, ...page }) {
        const { steps } = await useCases.getRecipe(context, { tableId });
        const all = steps.map((step, place) => ({ ...withCreatedAt(step), author: authorOf(step), place }));
        return pageOf(all, page, ({ place }) => [place]);
      },
    }),
    endpoint({
      id: 'changeRecipeStep',
      route: 'POST /tables/{tableId}/recipe/steps/{stepId}',
      summary: 'Move a step, or switch it off or on',
      description:
        'For curators. It counts from the next load, and is refused if a step would lack its column.',
      params: { ...inTable, stepId },
      body: json(
        z.object({ isOff: z.boolean().optional(), place: field.index.optional().describe('From 0.') }),
      ),
      answer: written,
      run: async (context, { stepId, body, ...input }) =>
        useCases.changeRecipeStep(context, {
          stepId,
          ...body,
          ...(await writeOf(context, { ...input, body: {} })),
        }),
    }),
    endpoint({
      id: 'exportRecipe',
      route: 'GET /tables/{tableId}/recipe',
      summary: 'Export a recipe',
      description: 'With the columns’ types and the table’s rules.',
      params: inTable,
      answer: z.object({ recipe: recipeFile, leftOut }),
      async run(context, { tableId }) {
        const { text, leftOut } = await useCases.exportRecipe(context, { tableId });
        return { recipe: JSON.parse(text), leftOut };
      },
    }),
    endpoint({
      id: 'previewRecipe',
      route: 'POST /tables/{tableId}/recipe/preview',
      summary: 'Try a recipe on a table',
      description: 'For curators. It changes nothing.',
      params: inTable,
      body: json(application),
      answer: z.object({
        steps: z.array(z.object({ title: z.string(), changedCount: count, failureCount: count })),
        columns: z.array(z.string()).describe('The titles that the table would have.'),
        rowCount: count,
        sampleCount: count
          .nullable()
          .describe('If not null, all the counts are of what becomes of this many rows, from the top.'),
        leftOut,
      }),
      run: async (context, input) =>
        useCases.previewRecipe(context, { ...(await writeOf(context, input)), source: sourceOf(input.body) }),
    }),
    endpoint({
      id: 'applyRecipe',
      route: 'POST /tables/{tableId}/recipe/apply',
      summary: 'Apply a recipe to a table',
      description:
        'For curators. Each step that is on becomes a changeset and joins the table’s recipe: all of them, or none. The answer is the last.',
      params: inTable,
      body: json(application),
      answer: written,
      run: async (context, input) =>
        useCases.applyRecipe(context, { ...(await writeOf(context, input)), source: sourceOf(input.body) }),
    }),
  ],
};
