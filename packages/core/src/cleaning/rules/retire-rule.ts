import { z } from 'zod';
import type { Transaction } from '../../platform/services/database';
import { defineUseCase, field } from '../../platform/use-case';
import { changeRules } from './change-rules';
import { checkRoom } from './save-rule';
import { readRules } from './stored-rule';
import { authoriseRule } from './visible-rules';

/** This answers all that is still disputed about it. The table must be locked. */
export async function retire(tx: Transaction, ruleId: string, answererId: string, answer?: string) {
  const now = new Date();
  await tx.rule.updateMany({ where: { id: ruleId, retiredAt: null }, data: { retiredAt: now } });
  await tx.dispute.updateMany({
    where: { ruleId, outcome: null },
    data: { outcome: 'retired', answer, answererId, answeredAt: now },
  });
}

/** It is no longer checked. Its versions stay, as do the flags and repairs that came of them. */
export const retireRule = defineUseCase(z.object({ ruleId: field.id }), async (context, { ruleId }) => {
  const { table } = await authoriseRule(context, ruleId, 'writeRules');
  await changeRules(context, table.id, (tx) => retire(tx, ruleId, context.actor.id));
});

export const restoreRule = defineUseCase(z.object({ ruleId: field.id }), async (context, { ruleId }) => {
  const { table, rule } = await authoriseRule(context, ruleId, 'writeRules');
  await changeRules(context, table.id, async (tx) => {
    checkRoom(await readRules(tx, { tableId: table.id, id: { not: ruleId } }), [rule.definition]);
    await tx.rule.update({ where: { id: ruleId }, data: { retiredAt: null } });
  });
});
