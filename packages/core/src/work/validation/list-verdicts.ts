import type { Verdict } from '../../generated/client';
import { decisionPageSchema, listDecisions } from '../../ledger/list-decisions';
import { fillPage } from '../../platform/requests/page';
import { defineUseCase } from '../../platform/use-case';

/** One for each cell that was looked at, and none for the rest of a pattern. */
export const listVerdicts = defineUseCase(decisionPageSchema, async (context, input) => {
  const { decisions } = await listDecisions(context, 'verdict', input);
  return fillPage(decisions, input.limit, ({ head, note, verdict }) => {
    const { oldValue, isOldWrong, newValues, rightValue } = verdict as Verdict;
    return {
      item: { ...head, note, oldValue, isOldWrong, newValues, rightValue },
      values: [oldValue, ...newValues],
    };
  });
});
