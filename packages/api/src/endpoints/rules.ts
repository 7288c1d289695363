import { type Context, useCases } from '@emend/core';
import { field } from '@emend/core/requests';
import { ruleSchema } from '@emend/rules/schema';
import { z } from 'zod';
import { count, endpoint, id, inTable, version } from '../fields';
import type { Section } from '../http/endpoint';
import { json, uncheckedJson } from '../http/read-input';
import { listOf, pageOf, paging } from '../paging';

const definition = ruleSchema.meta({ id: 'RuleDefinition', description: 'It names columns by their ids.' });
const ownName = field.name.optional().describe('By default, it is named after what it demands.');
const inRule = { ruleId: id };

const rule = z
  .object({
    id,
    tableId: id,
    version: version.describe('The rule’s own, which rises each time that it is changed.'),
    name: z.string(),
    sentence: z.string().describe('What it demands, in words.'),
    definition,
    isRetired: z.boolean(),
    check: z
      .object({ checkedRowCount: count, violatingRowCount: count, violatingCellCount: count })
      .nullable()
      .describe('Of the present values. Null if it is retired or cannot be checked.'),
    error: z.string().nullable().describe('Why it cannot be checked.'),
  })
  .meta({ id: 'Rule' });

type Listed = Awaited<ReturnType<typeof useCases.listRules>>[number];

function showRule(
  tableId: string,
  { number, outcome, ...listed }: Omit<Listed, 'kind' | 'openDisputeCount'>,
) {
  const counts = outcome?.counts ?? null;
  const check = counts && {
    checkedRowCount: counts.checkedRows,
    violatingRowCount: counts.violatingRows,
    violatingCellCount: counts.violatingCells,
  };
  return { ...listed, tableId, version: number, check, error: outcome?.error ?? null };
}

async function readRule(context: Context, { ruleId }: { ruleId: string }) {
  const found = await useCases.getRule(context, { ruleId });
  return showRule(found.tableId, { ...found, outcome: found.isRetired ? null : found.violations });
}

const tableSchema = z.looseObject({ fields: z.array(z.unknown()) }).describe('A Frictionless Table Schema.');
const omitted = z.array(z.object({ what: z.string(), reason: z.string() }));

export const rules: Section = {
  name: 'Rules',
  description:
    'Domain experts write them, and every role can read them. A rule flags and repairs nothing until a job names it.',
  endpoints: [
    endpoint({
      id: 'listRules',
      route: 'GET /tables/{tableId}/rules',
      summary: 'List rules',
      description: 'Oldest first. To see the rows that break one, list rows with its `ruleId`.',
      params: { ...inTable, ...paging(id) },
      answer: listOf(rule),
      async run(context, { tableId, ...page }) {
        const all = (await useCases.listRules(context, { tableId })).map((rule) => showRule(tableId, rule));
        return pageOf(all, page, ({ id }) => [id]);
      },
    }),
    endpoint({
      id: 'addRule',
      route: 'POST /tables/{tableId}/rules',
      summary: 'Add a rule',
      description: 'One that says the same as another is refused.',
      params: inTable,
      body: json(z.object({ definition, name: ownName })),
      status: 201,
      answer: rule,
      run: async (context, { tableId, body }) =>
        readRule(context, await useCases.saveRule(context, { tableId, ...body })),
    }),
    endpoint({
      id: 'getRule',
      route: 'GET /rules/{ruleId}',
      summary: 'Read a rule',
      params: inRule,
      answer: rule,
      run: readRule,
    }),
    endpoint({
      id: 'changeRule',
      route: 'PUT /rules/{ruleId}',
      summary: 'Change a rule',
      params: inRule,
      body: json(
        z.object({
          definition,
          name: ownName,
          basedOn: version
            .optional()
            .describe('The rule’s version that you read. If it is no longer the newest, this is refused.'),
        }),
      ),
      answer: rule,
      async run(context, { ruleId, body }) {
        const { tableId, number } = await useCases.getRule(context, { ruleId });
        const basedOn = { ruleId, number: body.basedOn ?? number };
        return readRule(context, await useCases.saveRule(context, { ...body, tableId, basedOn }));
      },
    }),
    endpoint({
      id: 'retireRule',
      route: 'POST /rules/{ruleId}/retire',
      summary: 'Retire a rule',
      description: 'It is no longer checked. The flags and repairs that came of it stay.',
      params: inRule,
      answer: rule,
      run: (context, { ruleId }) =>
        useCases.retireRule(context, { ruleId }).then(() => readRule(context, { ruleId })),
    }),
    endpoint({
      id: 'restoreRule',
      route: 'POST /rules/{ruleId}/restore',
      summary: 'Restore a retired rule',
      params: inRule,
      answer: rule,
      run: (context, { ruleId }) =>
        useCases.restoreRule(context, { ruleId }).then(() => readRule(context, { ruleId })),
    }),
    endpoint({
      id: 'exportRules',
      route: 'GET /tables/{tableId}/rules/export',
      summary: 'Export rules as a Table Schema',
      params: inTable,
      answer: z.object({ schema: tableSchema, omitted: omitted.describe('The rules that it cannot hold.') }),
      async run(context, { tableId }) {
        const { text, omitted } = await useCases.exportRules(context, { tableId });
        return { schema: JSON.parse(text), omitted };
      },
    }),
    endpoint({
      id: 'importRules',
      route: 'POST /tables/{tableId}/rules/import',
      summary: 'Add the rules of a Table Schema',
      description:
        'All that the table lacks, or none. Columns go by name, so one schema can serve many tables.',
      params: inTable,
      body: uncheckedJson(tableSchema),
      answer: z.object({
        addedCount: count,
        knownCount: count.describe('Those that the table had already.'),
        omitted: omitted.describe('What could not become a rule.'),
      }),
      async run(context, { tableId, body }) {
        const found = await useCases.importRules(context, { tableId, text: body.text });
        return { ...found, addedCount: found.added.length, omitted: [...found.omitted] };
      },
    }),
  ],
};
