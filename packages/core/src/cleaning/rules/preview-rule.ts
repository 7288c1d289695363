import { ruleSchema } from '@emend/rules';
import { z } from 'zod';
import { defineUseCase, field } from '../../platform/use-case';
import { checkColumns, readViolations } from './read-check';
import { authoriseRules, untouchedColumns } from './visible-rules';
import { wordRule } from './word-rule';

const EXAMPLES = 8;

/** What a rule would find, with examples. It saves nothing. */
export const previewRule = defineUseCase(
  z.object({ tableId: field.id, definition: ruleSchema }),
  async (context, { tableId, definition }) => {
    const place = await authoriseRules(context, tableId, 'writeRules');
    checkColumns(place, definition);
    return {
      ...wordRule(place.tables, { tableId, definition }),
      kind: definition.kind,
      untouchedColumns: untouchedColumns(place.tables, definition),
      violations: await readViolations(context, place, definition, { offset: 0, limit: EXAMPLES }),
    };
  },
);
