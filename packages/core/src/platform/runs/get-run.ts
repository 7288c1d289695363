import { z } from 'zod';
import { defineUseCase, field } from '../use-case';
import { authoriseRun } from './authorise-run';
import { summariseRun } from './run-summary';

export const getRun = defineUseCase(z.object({ runId: field.id }), async (context, { runId }) =>
  summariseRun(await authoriseRun(context, runId, 'browse')),
);
