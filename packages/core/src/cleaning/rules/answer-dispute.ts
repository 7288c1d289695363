import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { defineUseCase, field } from '../../platform/use-case';
import { changeRules } from './change-rules';
import { retire } from './retire-rule';
import { readRules } from './stored-rule';
import { authoriseRule } from './visible-rules';

/** A dispute goes to the rule's author, but any expert may answer it. */
export const answerDispute = defineUseCase(
  z
    .object({
      ruleId: field.id,
      disputeId: field.id,
      outcome: z.enum(['fixed', 'retired', 'kept']),
      answer: field.note,
    })
    .refine(({ outcome, answer }) => outcome !== 'kept' || answer, 'Say why the rule stands.'),
  async (context, { ruleId, disputeId, outcome, answer }) => {
    const { table } = await authoriseRule(context, ruleId, 'writeRules');
    const answererId = context.actor.id;
    await changeRules(context, table.id, async (tx) => {
      const dispute = await tx.dispute.findUnique({ where: { id: disputeId, ruleId } });
      if (!dispute) throw new Refusal('notFound', 'There is no such dispute.');
      if (dispute.outcome) throw new Refusal('conflict', 'This dispute has already been answered.');
      if (outcome === 'retired') return retire(tx, ruleId, answererId, answer);
      const [rule] = await readRules(tx, { id: ruleId });
      if (outcome === 'fixed' && rule.number === dispute.number) {
        throw new Refusal(
          'invalid',
          'The rule has not changed since it was disputed. Save a new version first.',
        );
      }
      await tx.dispute.update({
        where: { id: disputeId },
        data: { outcome, answer, answererId, answeredAt: new Date() },
      });
    });
  },
);
