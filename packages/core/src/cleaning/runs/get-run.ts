import { z } from 'zod';
import { summariseRun } from '../../platform/runs/run-summary';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseRun } from './authorise-run';

export const getRun = defineUseCase(z.object({ runId: field.id }), async (context, { runId }) =>
  summariseRun(await authoriseRun(context, runId, 'follow')),
);
