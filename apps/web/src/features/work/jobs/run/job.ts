import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';

export type Job = Output<'getJob'>;

export const isLive = ({ run }: Job): boolean => run.endedAt === null;

/** Managers only watch, and a run that has ended has no tasks to move. */
export const useMayReassign = (job: Job): boolean => useDataset().can.includes('manage') && isLive(job);
