import type { Run } from '../../generated/client';
import { isActive } from './active';

export function summariseRun(run: Run) {
  const { id, kind, state, stage, progress, error, tableId, method, labelCount, flagCount, proposalCount } =
    run;
  const { createdAt, startedAt, finishedAt } = run;
  return {
    id,
    kind,
    state,
    stage,
    progress,
    error,
    tableId,
    method,
    labelCount,
    flagCount,
    proposalCount,
    sureCount: run.sureCount,
    isActive: isActive(run),
    at: createdAt.toISOString(),
    seconds: startedAt && finishedAt && (finishedAt.getTime() - startedAt.getTime()) / 1000,
  };
}

export type RunSummary = ReturnType<typeof summariseRun>;
