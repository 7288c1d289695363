import { z } from 'zod';
import { defineUseCase, field } from '../../platform/use-case';
import { readOutcome } from './read-check';
import { authoriseRules } from './visible-rules';
import { wordRule } from './word-rule';

/** A table's rules, oldest first. A retired one is not checked. */
export const listRules = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { rules, ...place } = await authoriseRules(context, tableId, 'browse');
  const open = await context.db.dispute.groupBy({
    by: ['ruleId'],
    where: { rule: { tableId }, outcome: null },
    _count: true,
  });
  const lines = [];
  // In turn, so that other requests are answered between one check and the next.
  for (const rule of rules) {
    const { id, number, isRetired, definition } = rule;
    lines.push({
      id,
      number,
      isRetired,
      definition,
      kind: definition.kind,
      ...wordRule(place.tables, rule),
      outcome: isRetired ? null : await readOutcome(context, place, definition),
      openDisputeCount: open.find(({ ruleId }) => ruleId === id)?._count ?? 0,
    });
  }
  return lines;
});
