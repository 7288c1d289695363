import { type Rule, ruleSchema } from '@emend/rules';
import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase, field } from '../../platform/use-case';
import { changeRules } from './change-rules';
import { checkRunnable } from './read-check';
import { isSameRule, readRules, type StoredRule } from './stored-rule';
import { authoriseRules, noSuchRule } from './visible-rules';

/** Listing a table's rules checks them all. */
const MAX_RULES = 500;

/** Refuses these rules if they cannot be in force beside the table's others. */
export function checkRoom(others: readonly StoredRule[], definitions: readonly Rule[]): void {
  const active = others.filter(({ isRetired }) => !isRetired);
  if (active.some((rule) => definitions.some((definition) => isSameRule(rule.definition, definition)))) {
    throw new Refusal('conflict', 'This table already has a rule that says the same.');
  }
  if (active.length + definitions.length > MAX_RULES) {
    throw new Refusal('tooLarge', `A table can have at most ${MAX_RULES} rules in force.`);
  }
}

export async function addRule(
  tx: Transaction,
  { tableId, authorId, ...version }: { tableId: string; authorId: string; definition: Rule; name?: string },
) {
  const versions = { create: { ...version, authorId, number: 1 } };
  return { ruleId: (await tx.rule.create({ data: { tableId, authorId, versions } })).id, number: 1 };
}

/** Adds a rule or, given `basedOn`, the next version of one. */
export const saveRule = defineUseCase(
  z.object({
    tableId: field.id,
    basedOn: z.object({ ruleId: field.id, number: field.index }).optional(),
    name: field.name.optional(),
    definition: ruleSchema,
  }),
  async (context, { tableId, basedOn, name, definition }) => {
    const place = await authoriseRules(context, tableId, 'writeRules');
    if (basedOn && !place.rules.some(({ id }) => id === basedOn.ruleId)) throw noSuchRule();
    await checkRunnable(context, place, definition);
    const authorId = context.actor.id;
    return changeRules(context, tableId, async (tx) => {
      const rules = await readRules(tx, { tableId });
      const rule = rules.find(({ id }) => id === basedOn?.ruleId);
      if (rule?.isRetired)
        throw new Refusal('conflict', 'This rule has been retired. Restore it to change it.');
      if (rule?.number !== basedOn?.number) {
        throw new Refusal(
          'conflict',
          'Someone has changed this rule since you opened it, so yours was not saved.',
        );
      }
      checkRoom(
        rules.filter((other) => other !== rule),
        [definition],
      );
      if (!rule) return addRule(tx, { tableId, authorId, name, definition });
      const isChanged = !isSameRule(rule.definition, definition) || rule.ownName !== (name ?? null);
      const saved = { ruleId: rule.id, number: rule.number + Number(isChanged) };
      if (isChanged) await tx.ruleVersion.create({ data: { ...saved, authorId, name, definition } });
      return saved;
    });
  },
);
