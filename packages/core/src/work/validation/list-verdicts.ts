import { decisionPageSchema, listDecisions } from '../../ledger/list-decisions';
import { fillPage } from '../../platform/requests/page';
import { defineUseCase } from '../../platform/use-case';

/** One for each cell that was looked at, and none for the rest of a pattern. */
export const listVerdicts = defineUseCase(decisionPageSchema, async (context, input) => {
  const { decisions } = await listDecisions(context, 'verdict', input);
  return fillPage(decisions, input.limit, ({ head, note, record }) => {
    const { oldValue, isOldWrong, newValues, rightValue } = record;
    return {
      item: { ...head, note, oldValue, isOldWrong, newValues, rightValue },
      values: [oldValue, ...newValues],
    };
  });
});
