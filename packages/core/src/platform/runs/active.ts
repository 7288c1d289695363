import type { Prisma, Run } from '../../generated/client';

/** Of a run that has not ended. */
export const ACTIVE = { in: ['queued', 'running'] } satisfies Prisma.EnumRunStateFilter;

export const isActive = ({ state }: Pick<Run, 'state'>): boolean =>
  ACTIVE.in.some((active) => active === state);
