import { exportTableSchema, importTableSchema, RuleError } from '@emend/rules';
import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { changeRules } from './change-rules';
import type { RulePlace } from './read-check';
import { addRule, checkRoom } from './save-rule';
import { isSameRule, readRules, type StoredRule } from './stored-rule';
import { authoriseRules } from './visible-rules';
import { wordRule } from './word-rule';

const MAX_SCHEMA_LENGTH = 1_000_000;

const othersOf = ({ table, tables }: RulePlace) => tables.filter(({ id }) => id !== table.id);

/** The rules in force as a Frictionless Table Schema, and those that it cannot hold. */
export const exportRules = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const place = await authoriseRules(context, tableId, 'browse');
  const rules = place.rules.filter(({ isRetired }) => !isRetired);
  const definitions = rules.map(({ definition }) => definition);
  const { schema, omitted } = exportTableSchema(definitions, place.table, othersOf(place));
  return {
    text: `${JSON.stringify(schema, null, 2)}\n`,
    ruleCount: rules.length - omitted.length,
    omitted: omitted.map(({ index, reason }) => ({
      what: wordRule(place.tables, rules[index]).name,
      reason,
    })),
  };
});

function readSchema(text: string, place: RulePlace) {
  try {
    // Trimming takes a byte order mark too.
    return importTableSchema(JSON.parse(text.trim()), place.table, othersOf(place));
  } catch (error) {
    if (error instanceof SyntaxError) {
      throw new Refusal(
        'invalid',
        `A Table Schema is JSON in UTF-8, and this file is not: ${error.message}.`,
      );
    }
    throw error instanceof RuleError ? new Refusal('invalid', error.message) : error;
  }
}

/** Adds the rules of a Table Schema that the table lacks, all or none. A preview only says which they are. */
export const importRules = defineUseCase(
  z.object({
    tableId: field.id,
    text: z.string().max(MAX_SCHEMA_LENGTH, 'A Table Schema can have at most 1,000,000 characters.'),
    isPreview: z.boolean().default(false),
  }),
  async (context, { tableId, text, isPreview }) => {
    const place = await authoriseRules(context, tableId, 'writeRules');
    const { rules, omitted } = readSchema(text, place);
    const distinct = [...new Map(rules.map((rule) => [JSON.stringify(rule), rule])).values()];
    const lackedBy = (active: readonly StoredRule[]) =>
      distinct.filter((rule) => !active.some(({ definition }) => isSameRule(definition, rule)));
    const added = await changeRules(context, tableId, async (tx) => {
      const active = await readRules(tx, { tableId, retiredAt: null });
      const definitions = lackedBy(active);
      checkRoom(active, definitions);
      for (const definition of isPreview ? [] : definitions) {
        await addRule(tx, { tableId, authorId: context.actor.id, definition });
      }
      return definitions;
    });
    return {
      added: added.map((definition) => wordRule(place.tables, { tableId, definition }).sentence),
      knownCount: distinct.length - added.length,
      omitted,
    };
  },
);
